"""The open game as a code."""

import flet as ft

from companion.base.text import counted
from companion.share.codes import Code
from companion.share.games import WHOLE, Offer, exported, offers, usual_form
from companion.share.lineage import Copy
from companion.share.news import NEWS, offers_with_news
from companion.share.wording import contents, knows_cards, news_contents
from companion.ui import theme
from companion.ui.runtime import routes
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.screens.share.code import file_name, picture, ways_to_send
from companion.ui.screens.share.seat import seat_card
from companion.ui.widgets.buttons import chip, entry, primary
from companion.ui.widgets.components import component
from companion.ui.widgets.game_tab import game_tab
from companion.ui.widgets.inputs import options
from companion.ui.widgets.layout import card, row
from companion.ui.widgets.sending import save_file
from companion.ui.widgets.text import text

_AUDIENCES = {"opponent": "Opponent", "spectator": "Spectator", "mine": "My other phone"}


@component
def Tab(app: App) -> ft.Control:
    game = app.game
    audience, set_audience = ft.use_state("opponent")
    secrets = audience == "mine"
    picked, set_picked = ft.use_state("")
    copy = ft.use_memo(lambda: Copy(game, app.games.handovers(game.setup.id)).handed_over(), [game])
    codes, usual = ft.use_memo(lambda: _codes(copy, app.device.base_url, audience), [game, audience])
    ft.use_effect(lambda: app.attempt(do(_hand_over, app, copy)), [game])

    form = picked if picked in codes else usual
    code, shared = codes[form]
    name = f"{game.state.name(0)} v {game.state.name(1)}"
    sizes = {label: _size(offer.code) for label, offer in codes.items()}
    forms = [
        chip(f"{label}\n{size}", do(set_picked, label), label == form, name=f"{label}: {size}", expand=True)
        for label, size in sizes.items()
    ]
    holds = text(news_contents(game) if form == NEWS else contents(shared, secrets=secrets), size=13, lines=8)
    # Above the code, so that nobody holds out their hand without having read it.
    warning = card(holds, tint=theme.DANGER_TINT) if secrets and knows_cards(game) else None
    return game_tab(
        app,
        options(_AUDIENCES, audience, set_audience, fill=True),
        seat_card(app) if audience == "opponent" else None,
        warning,
        picture(app, code, name, columns=2),
        aside=[
            row(*forms, gap=6) if len(codes) > 1 else None,
            None if warning else card(holds),
            ways_to_send(app, code, name),
            None if secrets else routes.link_card(app),
            card(
                entry("While you were apart", app.link(routes.apart), detail="What both phones entered")
                if game.journal.overlap.crossed
                else None,
                entry("Score card", app.link(routes.score_card), detail="A picture, or text for a chat"),
                entry(
                    "Export", do(_export, app, copy, secrets, name), detail="The whole game as a JSON file"
                ),
            ),
        ],
        main=primary("Scan their code", do(routes.scan, app)),
    )


def _codes(copy: Copy, base_url: str, audience: str) -> tuple[dict[str, Offer], str]:
    if audience == "opponent":
        return offers_with_news(copy, base_url)
    if audience == "mine":
        return offers(copy, base_url, secrets=True), WHOLE
    codes = offers(copy.without_cards(), base_url)
    return codes, usual_form(codes)


def _hand_over(app: App, copy: Copy) -> None:
    if app.games.note_handovers(copy.game.setup.id, copy.handovers):
        app.save()


def _size(code: Code) -> str:
    return "1 code" if code.single else counted(len(code.frames), "part") if code.frames else "a file"


async def _export(app: App, copy: Copy, secrets: bool, name: str) -> None:
    content = exported(copy, secrets=secrets).encode()
    await save_file(app, file_name(name, "json"), content, "application/json")

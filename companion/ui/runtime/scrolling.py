"""Scrolling a column back to its top."""

import flet as ft
from flet.messaging.protocol import InvokeMethodRequestBody, Message, MessageAction

# site/web/page/main.js drops the client's answer to a call with this id.
UNHEEDED = "unheeded"


def rewind(page: ft.Page, column: ft.Column) -> None:
    """`scroll_to` waits for an answer, and Flet stops listening for good if the column has gone by then."""
    call = InvokeMethodRequestBody(column._i, UNHEEDED, "scroll_to", {"offset": 0})
    page.session.connection.send_message(Message(MessageAction.INVOKE_METHOD, call))

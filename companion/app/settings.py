"""What the player has chosen, and what the app remembers to save them a tap."""

import json
import time
from collections.abc import Callable
from typing import Any

from companion.store import Document, Store

KIND = "setting"


class Settings:
    def __init__(self, store: Store, save: Callable[[], None]) -> None:
        self._documents, self._save = store.documents, save

    def get(self, name: str, default: Any = None) -> Any:
        """It may have come from a backup, so check its type before use."""
        text = self._documents.texts(KIND).get(name)
        try:
            return json.loads(text) if text else default
        except ValueError:
            return default

    def put(self, name: str, value: Any) -> None:
        self._documents.put(KIND, name, json.dumps(value))
        self._save()

    def deleted(self, name: str) -> Any:
        """What `put_deleted` kept, until the player erases what was deleted."""
        document = self._documents.find(KIND, name)
        try:
            return json.loads(document.text if document else "")
        except ValueError:
            return None

    def put_deleted(self, name: str, value: Any) -> None:
        self._documents.put_many([Document(KIND, name, json.dumps(value), time.time(), deleted=True)])
        self._save()

"""The settings that a corpus is loaded with, and keeps."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from ordersql.errors import InputError
from ordersql.store.lemmas import NO_LANGUAGE, check_language

FEATURES = ("window", "dependency", "none")


@dataclass(frozen=True)
class Settings:
    features: str | None = None  # one of FEATURES, or "counts"; None until the inputs decide
    language: str | None = None  # None until the parser, or English, decides
    parser: str | None = None
    min_term_count: int = 10
    min_feature_count: int = 2
    split: str = "file"

    @classmethod
    def stored(cls, values: Mapping[str, Any]) -> Settings:
        return cls(**{field.name: values[field.name] for field in fields(cls)})

    def differences(self, old: Settings) -> list[str]:
        return [
            f"{_spelled(name, value)} (was {_spelled(name, was)})"
            for name, value in asdict(self).items()
            if value != (was := getattr(old, name))
        ]

    def changed(self, requested: Mapping[str, Any]) -> Settings:
        """These settings with the requested ones, where None means not given."""
        given = {name: value for name, value in requested.items() if value is not None}
        settings = replace(self, **given)
        if settings.features not in (*FEATURES, "counts", None):
            raise InputError(
                f"--features cannot be {settings.features!r}. Choose from {', '.join(FEATURES)}."
            )
        if settings.features == "counts" and settings.parser:
            raise InputError("--counts reads no text, so it cannot go with --parser.")
        check_language(settings.language or NO_LANGUAGE)
        for name in ("min_term_count", "min_feature_count"):
            count = getattr(settings, name)
            if not isinstance(count, int) or not 0 <= count < 2**31:
                raise InputError(f"{_option(name)} must be a whole number from 0, not {count!r}.")
        return settings

    def for_append(self, requested: Mapping[str, Any]) -> Settings:
        for name, value in requested.items():
            stored = getattr(self, name)
            if value is None or value == stored:
                continue
            raise InputError(
                f"The corpus was loaded with {_spelled(name, stored)}, so it cannot take "
                f"{_spelled(name, value)}. Leave the option out, or load everything with --replace."
            )
        return self.changed(requested)


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _spelled(name: str, value: object) -> str:
    if (name, value) == ("features", "counts"):
        return "--counts"
    return f"no {_option(name)}" if value is None else f"{_option(name)} {value}"

"""The host's settings, from the environment or a `.env` file."""

import codecs
import io
import os
import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from core.errors import SetupError
from core.money import TABLE_LIMIT, BadWager, dollars, parse_wager
from core.runtime.app import HouseRules

HIGHEST_TABLE_LIMIT = 100_000_000_000
MINUTES_IN_A_YEAR = 525_600

_QUOTES = ('""', "''", "“”", "‘’")

# Errors are worded from this table and never quote the value, which may be a misplaced secret.
_EXPECTED = {
    "discord_token": "the token from the Bot page of the developer portal, with no spaces",
    "database_url": "a URL on one line, with forward slashes: sqlite:///data/twentyone.db",
    "test_guild_id": "a server's id, such as 123456789012345678 (right-click it, Copy Server ID)",
    "table_limit": f"an amount from $0.01 to {dollars(HIGHEST_TABLE_LIMIT)}, such as 1,000.00",
    "rebuy_wait_minutes": f"a whole number of minutes from 0 to {MINUTES_IN_A_YEAR}",
    "host_contact": "at most 200 characters",
    "shard_count": "a whole number, 1 or more",
    "shard_ids": "different shard numbers with commas between them, such as 0,1",
    "log_level": "DEBUG, INFO, WARNING, ERROR or CRITICAL",
}


class Settings(BaseSettings):
    """Every setting in `.env.example`. `load_settings` adds the file to the environment."""

    model_config = SettingsConfigDict(hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(
        default="sqlite:///data/twentyone.db", repr=False, pattern=r"^[^\x00-\x1f]+$"
    )
    test_guild_id: int | None = Field(default=None, gt=0, lt=2**63)
    table_limit: Decimal = Decimal(TABLE_LIMIT) / 100  # in dollars
    rebuy_wait_minutes: int = Field(default=60, ge=0, le=MINUTES_IN_A_YEAR)
    host_contact: str = Field(default="", max_length=200)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @property
    def rules(self) -> HouseRules:
        return HouseRules(
            table_limit=int(self.table_limit * 100), rebuy_wait=self.rebuy_wait_minutes * 60
        )

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_values(cls, values: dict[str, Any]) -> dict[str, Any]:
        tidied = {name: _tidy(v) if isinstance(v, str) else v for name, v in values.items()}
        return {name: value for name, value in tidied.items() if value != ""}

    @field_validator("discord_token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        text = token.get_secret_value().removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]+", text):
            raise ValueError("not a token")
        return SecretStr(text)

    @field_validator("table_limit", mode="before")
    @classmethod
    def _read_amount(cls, value: object) -> Decimal:
        text = str(value)
        # An amount is typed like a wager, except that there is no bankroll to take a share of.
        if text.isalpha() or "%" in text or "％" in text:
            raise ValueError("not an amount")
        try:
            return Decimal(parse_wager(text, HIGHEST_TABLE_LIMIT, HIGHEST_TABLE_LIMIT)) / 100
        except BadWager:
            raise ValueError("not an amount") from None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_shard_ids(cls, value: object) -> object:
        return re.findall(r"[^\s,;]+", value.strip("[]")) if isinstance(value, str) else value

    @field_validator("shard_ids")
    @classmethod
    def _check_shard_ids(cls, ids: list[int] | None) -> list[int] | None:
        if ids is not None and (not ids or min(ids) < 0 or len(set(ids)) < len(ids)):
            raise ValueError("not a list of shards")
        return ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> str:
        return str(value).upper()

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
        if max(self.shard_ids) >= self.shard_count:
            raise ValueError("SHARD_IDS count from 0, so each must be less than SHARD_COUNT.")
        return self


def load_settings(path: Path = Path(".env")) -> Settings:
    """The settings, or SetupError. The environment wins over the file."""
    in_environment = {name.lower() for name, value in os.environ.items() if _tidy(value)}
    wanted = Settings.model_fields.keys() - in_environment
    values: dict[str, Any] = {name: v for name, v in _read_file(path).items() if name in wanted}
    try:
        return Settings(**values)
    except ValidationError as error:
        problems = dict.fromkeys(_explain(each["loc"], each["msg"]) for each in error.errors())
        remedy = f"Correct this in {path} or in the environment."
        raise SetupError("\n".join([*problems, remedy])) from None


def _explain(location: tuple[int | str, ...], message: str) -> str:
    if not location:
        return message.removeprefix("Value error, ")
    name = str(location[0])
    return f"{name.upper()} must be {_EXPECTED[name]}."


def _tidy(value: str) -> str:
    """Without the spaces and quotes that `docker --env-file` and Windows' `set` leave in."""
    value = value.strip()
    if len(value) > 1 and value[0] + value[-1] in _QUOTES:
        return value[1:-1].strip()
    return value


def _read_file(path: Path) -> dict[str, str]:
    """The file's values by lower-case name. Nothing is expanded, so a `$` stays as typed."""
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # Some people name a virtualenv `.env`.
        return {}
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None

    values = {}
    for entry in parse_stream(io.StringIO(_decode(raw, path), newline=None)):
        if entry.error or (entry.key and entry.value is None):
            text = entry.original.string  # It starts with any blank lines above the entry.
            line = entry.original.line + text[: -len(text.lstrip())].count("\n")
            raise SetupError(
                f"Line {line} of {path} is not a setting. "
                "Write it as NAME=value, and close any quotes."
            )
        # The parser takes the comment in `NAME=  # comment` for a value.
        if entry.key and entry.value and not re.match(r"[^=]*=\s+#", entry.original.string):
            values[entry.key.lower()] = entry.value
    return values


def _decode(raw: bytes, path: Path) -> str:
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise SetupError(f"Cannot read {path} as text. Save it with the UTF-8 encoding.")
    return text

"""What a person can read in the bot's answers."""

TEXT_KEYS = ("content", "label", "placeholder", "description", "title", "name")


def texts(value):
    """All that a person can read in a payload."""
    if isinstance(value, dict):
        yield from (value[key] for key in TEXT_KEYS if isinstance(value.get(key), str))
        value = [each for key, each in value.items() if key not in ("file", "media")]
    if isinstance(value, list):
        for each in value:
            yield from texts(each)


def shown(answer):
    parts = [answer.message and answer.message.data["components"], answer.modal, answer.choices]
    return list(texts(parts))

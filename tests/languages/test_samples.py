"""The rare screens in each language."""

import pytest

from bot.framework.languages import languages, speaking
from bot.framework.markup import WIDTH
from bot.framework.screen import Prompt
from tests.languages.reading import texts
from tests.languages.samples import payload, samples
from tests.loopback import SERVER, Message, limits
from tests.loopback.messages import COMPONENTS_V2


def problems(sample):
    sent = payload(sample)
    if isinstance(sample, Prompt):
        yield from limits.in_modal(sent)
        return
    files = dict([sample.file]) if getattr(sample, "file", None) else {}
    data = sent | {"flags": COMPONENTS_V2, "content": "", "embeds": []}
    yield from limits.in_message(Message(data, SERVER, files))
    for block in "\n".join(texts(sent)).split("```")[1::2]:
        yield from (f"{line!r} is too wide" for line in block.split("\n") if len(line) > WIDTH)


@pytest.mark.parametrize("code", languages())
async def test_every_sample_fits_discords_limits_and_a_phone(code):
    with speaking(code):
        found = {problem for sample in samples() for problem in problems(sample)}
    assert found == set()

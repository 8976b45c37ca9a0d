"""Screens and wordings that the tour meets rarely or only by luck, made from sample values.

Each generator in this package yields screens, prompts, charts or pieces of text. The values hold no
Latin letters but those of cards, and names and amounts are very long.
"""

import inspect
import pkgutil
from importlib import import_module

from bot.framework import render
from bot.framework.screen import Prompt, Screen
from core.charts import Chart


def samples():
    """All of them, in the current language."""
    for found in pkgutil.iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        for _, generator in inspect.getmembers(module, inspect.isgeneratorfunction):
            yield from filter(None, generator())


def payload(sample):
    """A sample as Discord would be sent it. A chart's words stand in for its picture."""
    if isinstance(sample, Prompt):
        return render.modal(sample).to_dict()
    if isinstance(sample, Chart):
        sample = "\n".join((sample.title, sample.start, sample.end, sample.marks_name))
    screen = Screen(sample) if isinstance(sample, str) else sample
    return {"components": render.view(screen).to_components()}

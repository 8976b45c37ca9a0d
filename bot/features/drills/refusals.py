"""Why a drill cannot be answered, in players' words."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.coaching.refusals import NoSuchDrill

add_wordings({NoSuchDrill: N_("That drill is out of date. Start another with /drill.")})

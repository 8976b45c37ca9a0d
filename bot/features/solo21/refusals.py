"""What the rules of 21 refuse."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.twentyone.game import HandOver

add_wordings({HandOver: N_("That hand is over.")})

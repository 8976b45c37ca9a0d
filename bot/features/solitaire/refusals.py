"""What the rules of Solitaire refuse."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.solitaire.game import GameOver, NoSuchSlot, SlotTaken

add_wordings(
    {
        GameOver: N_("This game is over."),
        NoSuchSlot: N_("There is no slot {slot}. Choose one from 1 to 20."),
        SlotTaken: N_("Slot {slot} already holds {card}. Choose an empty one."),
    }
)

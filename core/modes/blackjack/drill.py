"""What the coach teaches of casino blackjack."""

from core.blackjack.practice import cost, judge, moves, new_position
from core.coaching.topics import Topic

TOPIC = Topic("blackjack", moves, new_position, judge, cost)

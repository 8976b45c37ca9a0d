"""What the coach teaches of the Game of 21."""

from core.coaching.topics import Topic
from core.twentyone.practice import cost, judge, moves, new_position

TOPIC = Topic("21", moves, new_position, judge, cost)

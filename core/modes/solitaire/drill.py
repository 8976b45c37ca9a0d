"""What the coach teaches of Solitaire."""

from core.coaching.topics import Topic
from core.solitaire.coach.practice import cost, judge, moves, new_position

TOPIC = Topic("solitaire", moves, new_position, judge, cost, has_accuracy=False)

"""What this feature brings."""

from bot.features.bank.cog import Bank
from bot.features.bank.help import MoneyHelp
from bot.features.bank.leaderboards import BankrollLeaderboard
from bot.features.bank.profile import MoneySection
from bot.framework.features import Feature

FEATURE = Feature(
    Bank, help=[MoneyHelp()], leaderboards=[BankrollLeaderboard()], profile=[MoneySection()]
)

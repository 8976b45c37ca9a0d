"""The games, their storage and their use cases. Nothing here depends on Discord.

NumPy is imported inside functions on purpose. The rules, the terminal games and the bot must still
run on a machine where it cannot be loaded, and only the workers should start its threads.
"""

"""What `make run` starts: the bot if there is a token, and otherwise the demo."""

import sys

from bot.cli.main import app


def main() -> None:
    from bot.cli.run import TOKEN_STEPS
    from bot.settings import load_settings
    from core.errors import SetupError

    try:
        has_token = load_settings().discord_token is not None
    except SetupError as error:
        sys.exit(str(error))
    if has_token:
        app(["run"])
    else:
        print(f"{TOKEN_STEPS}\n  4. Run make run again.\n")
        print("Starting the demo instead: the same bot in your browser, with no token.", flush=True)
        app(["demo", *sys.argv[1:]])


if __name__ == "__main__":
    main()

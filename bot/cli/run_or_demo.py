"""What `make run` starts: the bot if there is a token, and otherwise the demo."""

import sys


def main() -> None:
    # Imported here, because each worker process loads this module too.
    from bot.cli.main import app
    from bot.settings import load_settings, token_advice
    from core.errors import SetupError

    try:
        has_token = load_settings().discord_token is not None
    except SetupError as error:
        sys.exit(str(error))
    if has_token:
        app(["run"])
    else:
        print(f"{token_advice()}\nThen run make run again.\n")
        print("Starting the demo instead: the same bot in your browser, with no token.", flush=True)
        app(["demo", *sys.argv[1:]])


if __name__ == "__main__":
    main()

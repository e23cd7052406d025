"""The entry point."""

from renonce.adapters.startup import loading


def main() -> None:
    try:
        with loading():
            from renonce.adapters.cli.main import start
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    start()


if __name__ == "__main__":
    main()

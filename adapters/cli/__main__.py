"""The entry point."""

import gc


def main() -> None:
    # What importing makes lasts to the end, and a deal is freed without the collector's help.
    gc.disable()
    try:
        from renonce.adapters.cli.main import start
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    start()


if __name__ == "__main__":
    main()

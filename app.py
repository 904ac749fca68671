"""evoarcade: `python app.py` is the command line, and `app:app` is the gunicorn target."""

import sys

if __name__ == "__main__":
    from lab.cli import commands, main
    from web.server import serve

    commands.add_command(serve)
    main(sys.argv[1:] or ["serve"])
else:
    from web.application import create_app

    app = create_app()

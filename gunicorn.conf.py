"""What `gunicorn app:app` reads. `python app.py` embeds the same settings."""

from web.gunicorn_settings import settings

globals().update(settings())

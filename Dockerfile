FROM python:3.12-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .

RUN useradd --create-home arcade && install -d -o arcade /data
USER arcade
# Kernels compile for the processor that they run on, so they are cached beside the data.
ENV EVOARCADE_PUBLIC=1 EVOARCADE_DATA=/data EVOARCADE_CACHE=/data/kernels MALLOC_ARENA_MAX=2
VOLUME /data
EXPOSE 8000
CMD ["gunicorn", "app:app"]

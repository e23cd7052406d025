FROM python:3.12-slim
COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src \
    && useradd --create-home renonce && install -d -o renonce /data
USER renonce
ENV RENONCE_DB=/data/renonce.db RENONCE_KEY=/data/signing-key.pem XDG_STATE_HOME=/data/state
VOLUME /data
EXPOSE 8000
CMD ["renonce", "serve", "--host", "0.0.0.0"]

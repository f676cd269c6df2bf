FROM debian:12
RUN apt-get update && apt-get install --yes --no-install-recommends openssh-server php8.2-fpm
COPY inlay /usr/local/bin/inlay

ARG MEMORY=512M
RUN inlay set /etc/php/8.2/fpm/php.ini memory_limit="$MEMORY" date.timezone=Europe/Zurich \
 && inlay set /etc/ssh/sshd_config PasswordAuthentication=no --conflicts resolve \
 && inlay append /etc/ssh/sshd_config AcceptEnv TZ

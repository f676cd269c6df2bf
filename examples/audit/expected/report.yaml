root_login: "no"
password_hash: YESCRYPT
docker: true

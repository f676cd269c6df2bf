package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

var (
	nginxWord  = both(written(&nginxArguments.word, ""), needsValue)
	nginxWords = written(&nginxArguments.words, " ")
	nginxValue = both(written(&nginxArguments.value, " "), needsValue)

	// nginxScript is for the directives that run in turn, up to a return.
	nginxScript = statement.Rank{Group: "script", InTurn: true}
	// afterDeclarations is for what may use a log's format or a module, which must be declared above it.
	afterDeclarations = statement.Rank{Group: "declaration", IsLate: true}
)

// ofBackends returns the directives with these ends, for each module that passes requests on. Not all have each.
func ofBackends(ends string) string {
	var all strings.Builder
	for end := range strings.FieldsSeq(ends) {
		for _, module := range []string{" proxy_", " fastcgi_", " uwsgi_", " scgi_", " grpc_", " memcached_"} {
			all.WriteString(module)
			all.WriteString(end)
		}
	}
	return all.String()
}

const nginxHeaders = "add_header add_trailer proxy_set_header grpc_set_header"

var nginxFacts = facts{Traits: traits{
	{Trait: both(nginxWord, once), Keys: `absolute_redirect accept_mutex accept_mutex_delay add_after_body add_before_body aio aio_write alias
		auth_basic auth_basic_user_file auth_delay auth_request autoindex autoindex_exact_size autoindex_localtime charset
		chunked_transfer_encoding client_body_buffer_size client_body_in_file_only client_body_in_single_buffer client_body_timeout
		client_header_buffer_size client_header_timeout client_max_body_size daemon default_type directio etag fastcgi_index fastcgi_keep_conn
		gunzip gzip gzip_comp_level gzip_http_version gzip_min_length gzip_static gzip_vary http2_body_preread_size http2_chunk_size
		http2_max_concurrent_streams http2_recv_buffer_size if_modified_since ignore_invalid_headers keepalive keepalive_requests keepalive_time
		limit_conn_dry_run limit_conn_log_level limit_conn_status limit_rate limit_rate_after limit_req_dry_run limit_req_log_level
		limit_req_status lingering_close lingering_time lingering_timeout lock_file log_not_found log_subrequest map_hash_bucket_size
		map_hash_max_size master_process max_ranges merge_slashes multi_accept open_file_cache_errors open_file_cache_min_uses
		open_file_cache_valid override_charset pcre_jit pid port_in_redirect postpone_output proxy_headers_hash_bucket_size
		proxy_headers_hash_max_size proxy_http_version proxy_method proxy_set_body read_ahead real_ip_header real_ip_recursive
		recursive_error_pages reset_timedout_connection resolver_timeout rewrite_log root satisfy send_timeout sendfile sendfile_max_chunk
		server_name_in_redirect server_names_hash_bucket_size server_names_hash_max_size server_tokens source_charset ssi ssl_buffer_size
		ssl_ciphers ssl_client_certificate ssl_crl ssl_dhparam ssl_early_data ssl_ecdh_curve ssl_ocsp ssl_prefer_server_ciphers
		ssl_reject_handshake ssl_session_tickets ssl_session_timeout ssl_stapling ssl_stapling_file ssl_stapling_verify ssl_trusted_certificate
		ssl_verify_client ssl_verify_depth sub_filter_once tcp_nodelay tcp_nopush timer_resolution types_hash_bucket_size types_hash_max_size
		underscores_in_headers use variables_hash_bucket_size variables_hash_max_size worker_connections worker_priority worker_processes
		worker_rlimit_core worker_rlimit_nofile worker_shutdown_timeout working_directory` +
		ofBackends(`buffer_size buffering busy_buffers_size cache cache_background_update cache_key cache_lock cache_lock_timeout
			cache_min_uses cache_revalidate connect_timeout ignore_client_abort intercept_errors max_temp_file_size next_upstream_timeout
			next_upstream_tries pass pass_request_body pass_request_headers read_timeout request_buffering send_timeout socket_keepalive
			ssl_certificate ssl_certificate_key ssl_ciphers ssl_name ssl_server_name ssl_session_reuse ssl_trusted_certificate ssl_verify
			ssl_verify_depth temp_file_write_size`)},
	{Trait: both(nginxWords, once), Keys: `client_body_temp_path disable_symlinks expires gzip_buffers keepalive_timeout large_client_header_buffers
		open_file_cache open_log_file_cache output_buffers resolver try_files user worker_cpu_affinity` + ofBackends("bind buffers temp_path")},
	{Trait: both(nginxWords, addsUp), Keys: `server_name index ssl_protocols gzip_proxied gzip_types addition_types charset_types ssi_types
		sub_filter_types dav_methods *_cache_methods *_cache_use_stale *_ignore_headers *_next_upstream *_ssl_protocols`},
	{Trait: both(nginxWord, onLines), Keys: "allow deny ssl_certificate ssl_certificate_key set_real_ip_from env load_module *_hide_header *_pass_header"},
	{Trait: both(nginxWord, include), Keys: "include"},
	{Trait: nginxWords, Keys: "return ssl_session_cache"},
	{Trait: both(nginxWords, shared), Keys: `listen server error_page access_log error_log rewrite set limit_conn limit_conn_zone limit_req
		limit_req_zone ssl_conf_command auth_request_set *_cache_bypass *_cache_path *_cache_valid *_no_cache`},
	{Trait: shared, Keys: `log_format sub_filter gzip_disable proxy_redirect proxy_cookie_domain proxy_cookie_flags proxy_cookie_path
		env load_module set_real_ip_from *_hide_header *_pass_header`},
	{Trait: once, Keys: "listen load_module internal"},
	{Trait: flag, Keys: "break empty_gif flv internal ip_hash least_conn mp4 random stub_status"},
	{Trait: nginxWords, Keys: "hash random log_format"},
	{Trait: partedBy(":"), Keys: "ssl_ciphers ssl_ecdh_curve" + ofBackends("ssl_ciphers")},
	{Trait: builtIn, Keys: "index ssl_protocols ssl_ciphers ssl_ecdh_curve" + ofBackends("ssl_ciphers")},

	{Trait: nginxWords, Keys: nginxHeaders + " fastcgi_param uwsgi_param scgi_param"},
	{Trait: namedBy(statement.Naming{Rest: nginxValue, Fold: strings.ToLower, IsFlag: words("always"), InData: true}), Keys: nginxHeaders},
	{Trait: namedBy(statement.Naming{Rest: nginxValue, IsFlag: words("if_not_empty"), InData: true}), Keys: "fastcgi_param uwsgi_param scgi_param"},
	{Trait: namedBy(statement.Naming{Rest: logFormat, InData: true}), Keys: "log_format"},

	{Trait: ranked(statement.Rank{Group: "access", LateValue: "all", InTurn: true}), Keys: "allow deny"},
	{Trait: ranked(nginxScript), Keys: "set rewrite"},
	{Trait: ranked(statement.Rank{Group: nginxScript.Group, IsLate: true, InTurn: true}), Keys: "return"},
	{Trait: ranked(statement.Rank{Group: afterDeclarations.Group}), Keys: "log_format load_module"},
	{Trait: ranked(afterDeclarations), Keys: "access_log include"},
	{Trait: ranked(statement.Rank{Group: "proxy"}), Keys: "proxy_pass"},
	{Trait: ranked(statement.Rank{Group: "proxy", IsLate: true}), Keys: "proxy_redirect"},
	// A way of balancing undoes a keepalive above it.
	{Trait: ranked(statement.Rank{Group: "upstream"}), Keys: "hash ip_hash least_conn random"},
	{Trait: ranked(statement.Rank{Group: "upstream", IsLate: true}), Keys: "keepalive"},
}}

// logFormat is for what follows a format's name, which no other line may have.
func logFormat(k key) key {
	k.Shared = false
	return once(nginxValue(k))
}

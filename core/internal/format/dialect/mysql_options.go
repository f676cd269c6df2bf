package dialect

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// isMySQLText holds the options that take any text, such as the name of a file. To them OFF is a name like another.
var isMySQLText = words(`
	admin_address admin_ssl_ca admin_ssl_capath admin_ssl_cert admin_ssl_crl admin_ssl_crlpath admin_ssl_key aria_log_dir_path
	authentication_policy basedir bind_address caching_sha2_password_private_key_path caching_sha2_password_public_key_path
	character_sets_dir chroot datadir default_storage_engine default_time_zone default_tmp_storage_engine des_key_file
	disabled_storage_engines enforce_storage_engine external_table_secondary_storage_engine external_table_storage_engine
	feedback_http_proxy feedback_url feedback_user_info ft_stopword_file general_log_file gtid_pos_auto_engines ignore_db_dirs
	init_connect init_file init_replica init_slave innodb_buffer_pool_filename innodb_data_file_path innodb_data_home_dir
	innodb_directories innodb_doublewrite_dir innodb_ft_aux_table innodb_ft_server_stopword_table innodb_ft_user_stopword_table
	innodb_log_group_home_dir innodb_redo_log_archive_dirs innodb_temp_data_file_path innodb_temp_tablespaces_dir innodb_tmpdir
	innodb_undo_directory lc_messages_dir log_basename log_bin_index log_ddl_recovery log_error log_isam log_slow_query_file
	log_tc mandatory_roles master_info_file mysqlx_bind_address mysqlx_socket mysqlx_ssl_ca mysqlx_ssl_capath mysqlx_ssl_cert
	mysqlx_ssl_cipher mysqlx_ssl_crl mysqlx_ssl_crlpath mysqlx_ssl_key persist_only_admin_x509_subject pid_file plugin_dir
	proxy_protocol_networks relay_log relay_log_index relay_log_info_file replica_load_tmpdir report_host report_password
	report_user secure_file_priv sha256_password_private_key_path sha256_password_public_key_path slave_load_tmpdir
	slow_query_log_file socket ssl_ca ssl_capath ssl_cert ssl_cipher ssl_crl ssl_crlpath ssl_key tmpdir wsrep_allowlist
	wsrep_cluster_address wsrep_cluster_name wsrep_data_home_dir wsrep_dbug_option wsrep_node_address wsrep_node_incoming_address
	wsrep_node_name wsrep_notify_cmd wsrep_provider wsrep_provider_options wsrep_sst_auth wsrep_sst_donor wsrep_sst_method
	wsrep_sst_receive_address wsrep_start_position wsrep_status_file`)

func refuseTextOff(r *statement.Review, edit statement.Edit) error {
	switch {
	case edit.Given == nil || !isMySQLText(edit.Key.ID) || !slices.ContainsFunc(edit.New, isOff):
	case edit.Given.Is(tree.Bool):
		return errors.New("this key takes no boolean, and the server would read the word as a name; give a string, or use $delete")
	case edit.Given.Is(tree.String) && edit.Changed():
		r.Advise(edit, "the server reads this word as a name, which turns nothing off; for that, use $delete")
	}
	return nil
}

// mysqlAliases are options with two names, of which one server or the other has only one. So they stay two keys.
var mysqlAliases = [][2]string{
	{"slave", "replica"}, {"master", "source"}, {"slave_parallel_workers", "slave_parallel_threads"}, {"ndb_mgmd_host", "ndb_connectstring"},
	{"long_query_time", "log_slow_query_time"}, {"min_examined_row_limit", "log_slow_min_examined_row_limit"},
	{"slow_query_log", "log_slow_query"}, {"tmp_table_size", "tmp_memory_table_size"}, {"old_alter_table", "alter_algorithm"},
}

func adviseOnAlias(r *statement.Review, edit statement.Edit) error {
	for _, pair := range mysqlAliases {
		for i, part := range pair {
			other := strings.Replace(edit.Key.ID, part, pair[1-i], 1)
			if len(edit.New) > 0 && other != edit.Key.ID && r.Lines(edit.Block, other) != nil {
				r.Advise(edit, "the group also has %s, which is another name for this option, and the later of the two counts; $delete one", tree.Path{other})
			}
		}
	}
	return nil
}

// adviseOnResolving is for the one boolean that MySQL turns on for any word but OFF. MariaDB reads it as usual.
func adviseOnResolving(r *statement.Review, edit statement.Edit) error {
	if edit.Key.ID == "skip_name_resolve" && len(edit.New) > 0 {
		if word := strings.ToLower(edit.New[len(edit.New)-1].Text); word != "off" && isFalse(word) {
			r.Advise(edit, `MySQL, unlike MariaDB, turns this option on for any word but OFF; give the string "OFF"`)
		}
	}
	return nil
}

// refuseMixedServices guards the list that takes commas or semicolons, but not both, as MySQL's log_builtins.cc has it.
func refuseMixedServices(_ *statement.Review, edit statement.Edit) error {
	isMixed := func(line *tree.Node) bool {
		return strings.Contains(line.Text, ",") && strings.Contains(line.Text, ";")
	}
	if edit.Key.ID == "log_error_services" && edit.Changed() && slices.ContainsFunc(edit.New, isMixed) {
		return errors.New(`MySQL takes commas or semicolons in this list, but not both; to edit one that has semicolons, add $separator: ";"`)
	}
	return nil
}

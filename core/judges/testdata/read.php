<?php
// Prints, as JSON, what PHP's scanner reads from each file that the arguments name.

$readings = [];
foreach (array_slice($argv, 1) as $path) {
    $settings = @parse_ini_file($path);
    $readings[] = $settings === false
        ? ['Complaint' => error_get_last()['message']]
        : ['Settings' => (object) array_map(fn($value) => array_values((array) $value), $settings)];
}
echo json_encode($readings, JSON_INVALID_UTF8_SUBSTITUTE);

package judges

// The spaced dialect tells three programs' keys apart by their names, so each of them judges it.
var spaced = []judge{asSpaced(loginDefs, ""), asSpaced(chrony, ""), asSpaced(redis, " \t\f")}

func asSpaced(j judge, syntax string) judge {
	j.name, j.format, j.syntax = j.name+" as spaced", "spaced", syntax
	return j
}

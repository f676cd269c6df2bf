// Package late puts off, in a program that imports it, the JSON Schema library's
// initialisation until a request has a schema. The library compiles five
// meta-schemas as it starts, which takes longer than a whole edit, and has no
// switch for that.
//
// Only a main package may import it, and only one that reaches the library and
// golang.org/x/text/language through the core's schemas alone. The core does not,
// since its caller may use them too.
//
// It relies on the runtime's record of a package's initialisation, so it acts
// only under the Go releases whose record was checked. Under any other the
// program starts as usual, and this package's test fails as a reminder.
package late

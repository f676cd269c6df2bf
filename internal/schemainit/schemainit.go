// Package schemainit joins the user of the JSON Schema library to package late,
// which may have put off that library's initialisation.
package schemainit

// Finish must be called before the library is used. It does nothing in a program
// that does not import package late.
var Finish = func() {}

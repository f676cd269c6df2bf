// Package boottest boots userdata in a Debian guest that has no network device. It holds
// only tests, which "make boot-test" runs with the build tag boot.
package boottest

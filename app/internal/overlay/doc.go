// Package overlay keeps what one server has patched, in a folder of our own, and lays it over the user's DAT files.
//
// Each version of a record is a file that is written once. A view at some patch levels therefore
// never changes, but for the purged records that arrive in play, and an old recording finds its own.
// Several clients may share a folder without a lock.
//
// # The folder
//
// Its name is a digest of the server's address and of your files' patch levels. overlay.json has the
// version and the levels that are whole. Under portal, cell and language, ID-PATCH is one version of a
// record, and purged-PATCH.json lists what a patch took away.
package overlay

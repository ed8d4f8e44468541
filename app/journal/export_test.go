package journal

// Record is one frame as a file holds it.
type Record = record

// NextRecord is Next without the conversion.
func (r *Reader) NextRecord() (Record, error) { return r.next() }

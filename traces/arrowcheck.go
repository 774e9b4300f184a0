package traces

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// The Arrow library allocates whatever a count in a file says, and running out
// of memory cannot be recovered from. So counts are checked before it sees them.
// Field numbers are those of Arrow's Schema.fbs, Message.fbs and File.fbs.

var errArrowCount = errors.New("a length in it is larger than what it holds")

// A flatTable is a FlatBuffers table. An offset out of range panics, which the reader's guard catches.
type flatTable struct {
	data []byte
	at   int
}

func flatRoot(data []byte) flatTable { return flatTable{data: data}.follow(0) }

func (t flatTable) uint32(at int) int { return int(binary.LittleEndian.Uint32(t.data[at:])) }

func (t flatTable) int64(at int) int64 { return int64(binary.LittleEndian.Uint64(t.data[at:])) }

// follow wraps round at 32 bits, as the library does.
func (t flatTable) follow(at int) flatTable {
	return flatTable{t.data, int(uint32(at + t.uint32(at)))}
}

// field returns where a field is, or 0.
func (t flatTable) field(number int) int {
	index := t.data[uint32(t.at-t.uint32(t.at)):]
	if slot := 4 + 2*number; slot < int(binary.LittleEndian.Uint16(index)) {
		if offset := int(binary.LittleEndian.Uint16(index[slot:])); offset > 0 {
			return t.at + offset
		}
	}
	return 0
}

func (t flatTable) table(number int) flatTable {
	if t.field(number) == 0 {
		panic("a part of the header is missing")
	}
	return t.follow(t.field(number))
}

// vector returns where each item of a field is, given their size.
func (t flatTable) vector(number, size int) []int {
	if t.field(number) == 0 {
		return nil
	}
	start := t.table(number).at
	if t.uint32(start) > (len(t.data)-start)/size {
		panic(errArrowCount)
	}
	items := make([]int, t.uint32(start))
	for i := range items {
		items[i] = start + 4 + i*size
	}
	return items
}

// checkArrowSchema also bounds the work on fields that share their children or hold themselves.
func checkArrowSchema(schema flatTable) {
	budget := len(schema.data)
	var walk func(parent flatTable, children, depth int)
	walk = func(parent flatTable, children, depth int) {
		// In a schema as in a field, the metadata follows the children.
		if budget -= 1 + len(parent.vector(children+1, 4)); budget < 0 || depth > maxDepth {
			panic(errArrowCount)
		}
		for _, at := range parent.vector(children, 4) {
			walk(parent.follow(at), 5, depth+1)
		}
	}
	walk(schema, 1, 0)
}

// checkArrowMessage returns the length of the body that follows the message.
func checkArrowMessage(data []byte) (body int64) {
	const schema, dictionary = 1, 2
	message := flatRoot(data)
	if at := message.field(3); at > 0 {
		body = message.int64(at)
	}
	header := message.table(2)
	switch data[message.field(1)] {
	case schema:
		checkArrowSchema(header)
		return body
	case dictionary:
		header = header.table(1)
	}
	checkArrowBatch(header, body)
	return body
}

func checkArrowBatch(batch flatTable, body int64) {
	buffers := batch.vector(2, 16)
	for _, at := range buffers {
		if uint64(batch.int64(at+8)) > uint64(body) {
			panic(errArrowCount)
		}
	}
	for _, at := range batch.vector(4, 8) { // the buffers of each string view
		if uint64(batch.int64(at)) > uint64(len(buffers)) {
			panic(errArrowCount)
		}
	}
}

// checkArrowFile checks the footer, and every message that it lists.
func checkArrowFile(content *io.SectionReader) error {
	read := func(from, length int64) []byte {
		data, err := readExactly(io.NewSectionReader(content, from, length), length)
		if err != nil {
			panic(err)
		}
		return data
	}
	end := content.Size() - 4 - int64(len(arrowMagic))
	if end < 0 || !bytes.Equal(read(end+4, int64(len(arrowMagic))), arrowMagic) {
		return errors.New("it has no Arrow footer")
	}
	length := int64(binary.LittleEndian.Uint32(read(end, 4)))
	footer := flatRoot(read(end-length, length))
	checkArrowSchema(footer.table(1))
	for _, at := range append(footer.vector(2, 24), footer.vector(3, 24)...) {
		message := read(footer.int64(at), int64(footer.uint32(at+8)))
		if bytes.HasPrefix(message, arrowContinuation) {
			message = message[4:]
		}
		if body := checkArrowMessage(message[4:]); body != footer.int64(at+16) || body > content.Size() {
			return errArrowCount
		}
	}
	return nil
}

// readExactly takes memory only for bytes that are really there.
func readExactly(in io.Reader, length int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, length))
	if err == nil && int64(len(data)) != length {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

// arrowMessages is an ipc.MessageReader that checks each message. Unlike the
// library's own, it tells a stream that was cut short from one that ended.
type arrowMessages struct{ in io.Reader }

func (m arrowMessages) Message() (*ipc.Message, error) {
	prefix, err := readExactly(m.in, 8)
	if err != nil {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(prefix[4:]))
	switch {
	case !bytes.HasPrefix(prefix, arrowContinuation) || length > maxSpooledBytes:
		return nil, errors.New("found no Arrow message")
	case length == 0:
		return nil, io.EOF
	}
	message, err := readExactly(m.in, length)
	if err != nil {
		return nil, err
	}
	if length = checkArrowMessage(message); length > maxArrowBuffer {
		return nil, errArrowCount
	}
	body, err := readExactly(m.in, length)
	if err != nil {
		return nil, err
	}
	return ipc.NewMessage(memory.NewBufferBytes(message), memory.NewBufferBytes(body)), nil
}

func (arrowMessages) Retain()  {}
func (arrowMessages) Release() {}

func openArrowStream(in io.Reader) (*ipc.Reader, error) {
	return ipc.NewReaderFromMessageReader(arrowMessages{in}, ipc.WithAllocator(boundedAllocator{}))
}

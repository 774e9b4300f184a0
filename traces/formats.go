package traces

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A format reads one kind of file into a sheet.
type format struct {
	name    string
	endings []string
	// binary formats see the file's bytes; the others see decoded text.
	binary bool
	// recognise looks at the first few kilobytes.
	recognise func(head []byte) bool
	read      func(s *sheet, in *source) error
}

// formats is tried in order; the last takes any text.
var formats = []*format{&parquetFormat, &arrowFormat, &gpxFormat, &jsonLinesFormat, &delimitedFormat}

func formatByEnding(path string) *format {
	ending := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	for _, f := range formats {
		if slices.Contains(f.endings, ending) {
			return f
		}
	}
	return nil
}

// A source is a file's content, after any decompression.
type source struct {
	*bufio.Reader
	// plain is set when the content is a regular file as it stands.
	plain *io.SectionReader
}

func (in *source) head() []byte {
	head, _ := in.Peek(4096) // a short file is all head, and a failed read fails again
	return head
}

func (in *source) wrap(r io.Reader) {
	in.Reader, in.plain = bufio.NewReaderSize(r, 64<<10), nil
}

// seekable returns the content for formats that are read from the end.
func (in *source) seekable() (*io.SectionReader, error) {
	if in.plain != nil {
		return in.plain, nil
	}
	content, err := io.ReadAll(io.LimitReader(in, maxSpooledBytes+1))
	if len(content) > maxSpooledBytes {
		return nil, fmt.Errorf("over the limit of %d MiB for a gzipped or piped file of this format; give it as a plain file", maxSpooledBytes>>20)
	}
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), err
}

// read opens the sheet's file and fills the sheet from it.
func (s *sheet) read() error {
	raw, in, hash := s.Stdin, &source{}, sha256.New()
	if s.file.Path != "-" {
		file, err := os.Open(s.file.Path)
		if err != nil {
			return errors.Unwrap(err)
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			in.plain = io.NewSectionReader(file, 0, info.Size())
		}
		raw = file
	}
	if raw == nil {
		return errors.New("there is no standard input to read")
	}
	var finishHash func() error
	if in.plain != nil {
		// A second core does the hashing. Closing the file stops it.
		again, hashed := io.NewSectionReader(in.plain, 0, in.plain.Size()), make(chan error, 1)
		go func() { _, err := io.Copy(hash, again); hashed <- err }()
		raw, finishHash = io.NewSectionReader(in.plain, 0, in.plain.Size()), func() error { return <-hashed }
	} else {
		raw = io.TeeReader(raw, hash)
		finishHash = func() error { _, err := io.Copy(io.Discard, raw); return err }
	}
	in.Reader = bufio.NewReaderSize(raw, 64<<10)
	err := s.readContent(in)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) || errors.As(err, new(flate.CorruptInputError)) {
		return corrupt(err)
	}
	if err != nil {
		return err
	}
	err = finishHash()
	s.file.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return err
}

func (s *sheet) readContent(in *source) error {
	if bytes.HasPrefix(in.head(), []byte("\x1f\x8b")) {
		unzipped, err := gzip.NewReader(in.Reader)
		if err != nil {
			return err
		}
		in.wrap(unzipped)
	}
	if _, err := in.Peek(1); errors.Is(err, io.EOF) {
		return unrelated("the file is empty")
	} else if err != nil {
		return err
	}
	for _, f := range formats {
		if f.binary && f.recognise(in.head()) {
			s.file.Format = f.name
			return s.readGuarded(f, in)
		}
	}
	if bytes.HasPrefix(in.head(), []byte("FEA1")) {
		return errors.New("this is Feather version 1; save it as version 2, or as Parquet")
	}
	if named := formatByEnding(s.file.Path); named != nil && named.binary {
		return fmt.Errorf("the file does not start as %s files do, so it is corrupt or misnamed; export it again", named.name)
	}
	if bytes.HasPrefix(in.head(), []byte("PK\x03\x04")) {
		return unrelated("this is a zip archive or a spreadsheet; unpack it, or save it as CSV")
	}
	decoder := encoding.Nop
	if s.Encoding != "" {
		decoder, _ = htmlindex.Get(s.Encoding) // checked with the options
	}
	in.wrap(transform.NewReader(in.Reader, unicode.BOMOverride(decoder.NewDecoder())))
	if bytes.IndexByte(in.head(), 0) >= 0 {
		return unrelated("this is not text, Parquet or Arrow; for UTF-16 without a byte-order mark, add --encoding utf-16le")
	}
	f := formats[slices.IndexFunc(formats, func(f *format) bool { return !f.binary && f.recognise(in.head()) })]
	s.file.Format = f.name
	return f.read(s, in)
}

// readGuarded reads a binary format, whose libraries panic on some corrupt files.
func (s *sheet) readGuarded(f *format, in *source) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = corrupt(fmt.Errorf("%v", cause))
		}
	}()
	return f.read(s, in)
}

func corrupt(cause error) error {
	return fmt.Errorf("the file is truncated or corrupt (%.120s); copy or export it again", cause.Error())
}

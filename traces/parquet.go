package traces

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/float16"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"
)

var parquetFormat = format{
	name:      "Parquet",
	endings:   []string{".parquet", ".pq"},
	binary:    true,
	recognise: func(head []byte) bool { return bytes.HasPrefix(head, []byte("PAR1")) },
	read:      readParquet,
}

func readParquet(s *sheet, in *source) error {
	content, err := in.seekable()
	if err != nil {
		return err
	}
	file, err := openParquet(content)
	if err != nil {
		return corrupt(err)
	}
	columns := parquetLeaves(file.Root())
	names := make([]string, len(columns))
	for i, column := range columns {
		path := column.Path()
		if column.MaxRepetitionLevel() > 0 && len(path) > 2 {
			path = path[:len(path)-2] // a list's leaf is NAME.list.element
		}
		names[i] = strings.Join(path, ".")
	}
	if err := s.begin(headingsOf(names)); err != nil {
		return err
	}
	if err := s.reserve(file.NumRows()); err != nil {
		return err
	}
	for _, f := range s.fields {
		column := columns[f.column]
		if f.role == roleTime {
			s.clock.unit = parquetTimeUnit(file, column)
		}
		if err := readParquetColumn(f, column); err != nil {
			return err
		}
		if f.count() != s.rows {
			return corrupt(fmt.Errorf("column %s has %d of %d rows", f.heading.text, f.count(), s.rows))
		}
	}
	return nil
}

// openParquet checks the footer's length first, since the library would allocate whatever it says.
func openParquet(content *io.SectionReader) (*parquet.File, error) {
	var tail [8]byte
	if _, err := content.ReadAt(tail[:], content.Size()-8); err != nil || int64(binary.LittleEndian.Uint32(tail[:])) > content.Size() {
		return nil, errors.New("it has no Parquet footer")
	}
	return parquet.OpenFile(content, content.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(256<<10))
}

func parquetLeaves(column *parquet.Column) []*parquet.Column {
	if column.Leaf() && column.Depth() > 0 {
		return []*parquet.Column{column}
	}
	var leaves []*parquet.Column
	for _, child := range column.Columns() {
		leaves = append(leaves, parquetLeaves(child)...)
	}
	return leaves
}

func logicalType(column *parquet.Column) parquetformat.LogicalTypeValue {
	if logical := column.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

// parquetTimeUnit returns the unit that a column's type states, if any.
func parquetTimeUnit(file *parquet.File, column *parquet.Column) timeUnit {
	switch logical := logicalType(column).(type) {
	case *parquetformat.TimestampType:
		return timeUnitOf(logical.Unit.Value.Duration())
	case *parquetformat.TimeType:
		return timeUnitOf(logical.Unit.Value.Duration())
	}
	if column.Type().Kind() == parquet.Int96 {
		return nanoseconds
	}
	// Parquet has no durations: pandas and polars keep their unit in an Arrow schema.
	encoded, _ := file.Lookup("ARROW:schema")
	message, _ := base64.StdEncoding.DecodeString(encoded) // without it, the unit is found as for a bare number
	if stream, err := ipc.NewReader(bytes.NewReader(message), ipc.WithAllocator(boundedAllocator{})); err == nil {
		fields, _ := stream.Schema().FieldsByName(column.Name())
		if len(fields) == 1 && fields[0].Type.ID() == arrow.DURATION {
			return arrowTimeUnit(fields[0].Type)
		}
	}
	return timeUnit{}
}

func timeUnitOf(tick time.Duration) timeUnit {
	perSecond := float64(time.Second / tick)
	return timeUnit{timeUnitFor(perSecond), perSecond}
}

// readParquetColumn goes by pages, which is some thirty times faster than by rows and keeps nulls apart from 0.
func readParquetColumn(f *field, column *parquet.Column) error {
	pages := column.Pages()
	defer func() { _ = pages.Close() }()
	add := parquetAdder(f, column)
	var list []string
	values, started := make([]parquet.Value, 1024), false
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			if started {
				return f.addList(list)
			}
			return nil
		} else if err != nil {
			return corrupt(err)
		}
		for reader := page.Values(); err == nil; {
			var n int
			n, err = reader.ReadValues(values)
			if n == 0 && err == nil || f.count() > f.sheet.rows || len(list) > maxColumns {
				return corrupt(errors.New("a page does not match the footer"))
			}
			for _, v := range values[:n] {
				var rowErr error
				if column.MaxRepetitionLevel() == 0 {
					rowErr = add(v)
				} else {
					if v.RepetitionLevel() == 0 && started {
						rowErr, list = f.addList(list), list[:0]
					}
					if started = true; v.DefinitionLevel() >= column.MaxDefinitionLevel()-1 {
						list = append(list, listItem(v))
					}
				}
				if rowErr != nil {
					return fmt.Errorf("row %d: %w", f.count()+1, rowErr)
				}
			}
		}
		parquet.Release(page)
		if !errors.Is(err, io.EOF) {
			return corrupt(err)
		}
	}
}

func listItem(v parquet.Value) string {
	if !v.IsNull() && v.Kind() == parquet.Double {
		return strconv.FormatFloat(v.Double(), 'g', -1, 64) // Value.String rounds to single precision
	}
	if v.IsNull() {
		return "null"
	}
	return v.String()
}

// parquetAdder returns the function that gives a column's values to a field.
func parquetAdder(f *field, column *parquet.Column) func(parquet.Value) error {
	decimal, isDecimal := logicalType(column).(*parquetformat.DecimalType)
	integer, isInteger := logicalType(column).(*parquetformat.IntType)
	_, isDate := logicalType(column).(*parquetformat.DateType)
	_, isHalf := logicalType(column).(*parquetformat.Float16Type)
	unsigned := isInteger && !integer.IsSigned
	return func(v parquet.Value) error {
		switch kind := v.Kind(); {
		case v.IsNull():
			return f.addText(nil)
		case kind == parquet.Double:
			return f.addFloat(v.Double())
		case kind == parquet.Float:
			return f.addFloat(float64(v.Float()))
		case isDecimal:
			return f.addText(decimalText(v, int(decimal.Scale)))
		case isHalf:
			return f.addFloat(float64(float16.FromLEBytes(v.ByteArray()).Float32()))
		case isDate:
			return f.addText(time.Unix(int64(v.Int32())*86400, 0).UTC().AppendFormat(nil, time.DateOnly))
		case kind == parquet.Int32 && unsigned:
			return f.addInt(int64(v.Uint32()))
		case kind == parquet.Int32:
			return f.addInt(int64(v.Int32()))
		case kind == parquet.Int64 && unsigned && v.Uint64() > math.MaxInt64:
			return f.addText(strconv.AppendUint(nil, v.Uint64(), 10))
		case kind == parquet.Int64:
			return f.addInt(v.Int64())
		case kind == parquet.Int96:
			const julianDayOf1970 = 2440588
			stamp := v.Int96()
			return f.addInt((int64(stamp[2])-julianDayOf1970)*86400e9 + int64(stamp[1])<<32 + int64(stamp[0]))
		case kind == parquet.Boolean:
			return f.addText(strconv.AppendBool(nil, v.Boolean()))
		case kind == parquet.FixedLenByteArray:
			return f.addText(fmt.Appendf(nil, "0x%x", v.ByteArray()))
		}
		return f.addText(trimSpace(v.ByteArray()))
	}
}

// decimalText writes out a decimal, which is stored as an integer of any width.
func decimalText(v parquet.Value, scale int) []byte {
	unscaled := new(big.Int)
	switch v.Kind() {
	case parquet.Int32:
		unscaled.SetInt64(int64(v.Int32()))
	case parquet.Int64:
		unscaled.SetInt64(v.Int64())
	default:
		digits := v.ByteArray()
		if unscaled.SetBytes(digits); len(digits) > 0 && digits[0] >= 0x80 {
			unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(digits))))
		}
	}
	scale = min(max(scale, 0), 76) // the widest that any writer allows
	text := fmt.Appendf(nil, "%+0*d", scale+2, unscaled)
	if scale > 0 {
		text = slices.Insert(text, len(text)-scale, '.')
	}
	return bytes.TrimPrefix(text, []byte("+"))
}

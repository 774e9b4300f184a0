package traces

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/arrow/float16"
	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"
)

// addPlainPage takes a page without nulls or lists straight from its buffer,
// which halves the time to load a clean file. It reports false for other pages.
func addPlainPage(f *field, column *parquet.Column, page parquet.Page, add func(parquet.Value) error) (bool, error) {
	if column.MaxRepetitionLevel() > 0 || page.NumNulls() > 0 {
		return false, nil
	}
	data, kind, dictionary := page.Data(), column.Type().Kind(), page.Dictionary()
	switch {
	case dictionary != nil && kind == parquet.Double && !f.isLabel:
		entries := dictionary.Page().Data()
		values := entries.Double()
		return true, addEach(f, data.Int32(), func(i int32) error { return f.addFloat(values[i]) })
	case dictionary != nil:
		return true, addEach(f, data.Int32(), func(i int32) error { return add(dictionary.Index(i)) })
	case kind == parquet.Double:
		return true, addFloats(f, data.Double())
	case kind == parquet.Float:
		return true, addEach(f, data.Float(), func(v float32) error { return f.addFloat(float64(v)) })
	case kind == parquet.Int32:
		return true, addEach(f, data.Int32(), func(v int32) error { return add(parquet.Int32Value(v)) })
	case kind == parquet.Int64:
		return true, addEach(f, data.Int64(), func(v int64) error { return add(parquet.Int64Value(v)) })
	}
	return false, nil
}

// addEach looks a label up only where it changes.
func addEach[T int32 | int64 | float32](f *field, values []T, add func(T) error) error {
	for i, v := range values {
		if f.isLabel && i > 0 && v == values[i-1] {
			f.codes.add(f.last)
		} else if err := add(v); err != nil {
			return err
		}
	}
	return nil
}

// addFloats copies at once the values that need no care: those that are finite and, as times, too small to need a base.
func addFloats(f *field, values []float64) error {
	clock, limit := &f.sheet.clock, math.Inf(1)
	if f.role == roleTime {
		limit = largeTime
	}
	for i, v := range values {
		if i == 1 && !f.isLabel && f.part < 0 && (f.role != roleTime || clock.style == styleNumber && clock.base == 0) &&
			!slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v) >= limit }) {
			f.values.addAll(values[1:])
			break
		}
		if err := f.addFloat(v); err != nil {
			return err
		}
	}
	return nil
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

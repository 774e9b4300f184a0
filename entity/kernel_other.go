//go:build !amd64

package entity

import "github.com/tracereplay/tracereplay/traces"

var hasKernel = false

func coastAbreast(*abreast, []traces.Sample, int) (stop int, expired, due uint) {
	panic("entity: there is no kernel for this processor")
}

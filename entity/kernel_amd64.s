#include "textflag.h"
#include "go_asm.h"

// Comparisons that are false for NaN, as Go's are.
#define LESS $0x11
#define AT_LEAST $0x1d
#define GREATER $0x1e

#define SAMPLE 32 // bytes: t, x, y, z

#define BEFORE Y0
#define COUNTED Y1 // BEFORE, or 0 when it is under the cutoff
#define SQUARED Y2 // BEFORE²
#define OMEGA Y3
#define WORST Y4
#define AREA Y5
#define SQUARES Y6
#define LAST Y7 // the time of the tick before
#define NOW Y8
#define AGE Y9
#define HALF Y10
#define ONE_HALF Y15

// MISS sets out to (p + (v + a·age/2)·age − truth)². No multiply is fused with an add.
#define MISS(p, v, a, truth, out) \
	VMULPD       a(DI), HALF, out  \
	VADDPD       v(DI), out, out   \
	VMULPD       AGE, out, out     \
	VADDPD       p(DI), out, out   \
	VBROADCASTSD truth(SI), Y14    \
	VSUBPD       Y14, out, out     \
	VMULPD       out, out, out

DATA half<>+0(SB)/8, $0.5
GLOBL half<>(SB), RODATA|NOPTR, $8

// func coastAbreast(a *abreast, samples []traces.Sample, i int) (stop int, expired, due uint)
TEXT ·coastAbreast(SB), NOSPLIT, $0-64
	MOVQ a+0(FP), DI
	MOVQ samples_len+16(FP), DX
	MOVQ i+32(FP), CX
	IMUL3Q $SAMPLE, CX, SI
	ADDQ samples_base+8(FP), SI
	XORL BX, BX

	VBROADCASTSD half<>(SB), ONE_HALF
	VBROADCASTSD -SAMPLE(SI), LAST
	VMOVUPD      abreast_before(DI), BEFORE
	VMOVUPD      abreast_omega(DI), OMEGA
	VMOVUPD      abreast_worst(DI), WORST
	VMOVUPD      abreast_area(DI), AREA
	VMOVUPD      abreast_squares(DI), SQUARES
	VMULPD       BEFORE, BEFORE, SQUARED
	VCMPPD       LESS, abreast_cutoff(DI), BEFORE, COUNTED
	VANDNPD      BEFORE, COUNTED, COUNTED

	PCALIGN $32

tick:
	VBROADCASTSD (SI), NOW
	VCMPPD       GREATER, abreast_until(DI), NOW, Y11
	VMOVMSKPD    Y11, AX
	TESTL        AX, AX
	JNZ          stop

	// Y11 = the error
	VSUBPD abreast_from(DI), NOW, AGE
	VMULPD ONE_HALF, AGE, HALF
	MISS(abreast_px, abreast_vx, abreast_ax, 8, Y11)
	MISS(abreast_py, abreast_vy, abreast_ay, 16, Y12)
	MISS(abreast_pz, abreast_vz, abreast_az, 24, Y13)
	VADDPD  Y12, Y11, Y11
	VADDPD  Y13, Y11, Y11
	VSQRTPD Y11, Y11

	// The three trapezoids, with HALF = dt/2
	VSUBPD  LAST, NOW, HALF
	VMULPD  ONE_HALF, HALF, HALF
	VMOVAPD NOW, LAST
	VCMPPD  LESS, abreast_cutoff(DI), Y11, Y12
	VANDNPD Y11, Y12, Y12
	VADDPD  Y12, COUNTED, Y13
	VMOVAPD Y12, COUNTED
	VMULPD  HALF, Y13, Y13
	VADDPD  Y13, OMEGA, OMEGA
	VADDPD  Y11, BEFORE, Y13
	VMOVAPD Y11, BEFORE
	VMULPD  HALF, Y13, Y13
	VADDPD  Y13, AREA, AREA
	VMULPD  Y11, Y11, Y12
	VADDPD  Y12, SQUARED, Y13
	VMOVAPD Y12, SQUARED
	VMULPD  HALF, Y13, Y13
	VADDPD  Y13, SQUARES, SQUARES
	VMAXPD  WORST, Y11, WORST

	// Is a packet due?
	VCMPPD    GREATER, abreast_errorLimit(DI), Y11, Y12
	VSUBPD    abreast_sentAt(DI), NOW, Y13
	VCMPPD    AT_LEAST, abreast_silence(DI), Y13, Y13
	VORPD     Y13, Y12, Y12
	VCMPPD    GREATER, abreast_omegaLimit(DI), OMEGA, Y13
	VORPD     Y13, Y12, Y12
	VMOVMSKPD Y12, BX
	TESTL     BX, BX
	JNZ       stop

	ADDQ $SAMPLE, SI
	INCQ CX
	CMPQ CX, DX
	JLT  tick

stop:
	VMOVUPD BEFORE, abreast_before(DI)
	VMOVUPD OMEGA, abreast_omega(DI)
	VMOVUPD WORST, abreast_worst(DI)
	VMOVUPD AREA, abreast_area(DI)
	VMOVUPD SQUARES, abreast_squares(DI)
	VZEROUPPER
	MOVQ    CX, stop+40(FP)
	MOVQ    AX, expired+48(FP)
	MOVQ    BX, due+56(FP)
	RET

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

// No multiply below is fused with an add.

// CURVED sets out to (v + a·age/2)·age.
#define CURVED(v, a, out) \
	VMULPD a(DI), HALF, out \
	VADDPD v(DI), out, out  \
	VMULPD AGE, out, out

// MISS turns the way that out holds into (p + way − truth)².
#define MISS(p, truth, out) \
	VADDPD       p(DI), out, out \
	VBROADCASTSD truth(SI), Y14  \
	VSUBPD       Y14, out, out   \
	VMULPD       out, out, out

// STEP takes the ways in Y11 to Y13. It sets BEFORE to the error, HALF to dt/2
// and Y13 to the trapezoid, and adds to AREA, SQUARES and WORST.
#define STEP \
	MISS(abreast_px, 8, Y11)     \
	MISS(abreast_py, 16, Y12)    \
	MISS(abreast_pz, 24, Y13)    \
	VADDPD  Y12, Y11, Y11        \
	VADDPD  Y13, Y11, Y11        \
	VSQRTPD Y11, Y11             \
	VSUBPD  LAST, NOW, HALF      \
	VMULPD  ONE_HALF, HALF, HALF \
	VMOVAPD NOW, LAST            \
	VMULPD  Y11, Y11, Y12        \
	VADDPD  Y12, SQUARED, Y13    \
	VMOVAPD Y12, SQUARED         \
	VMULPD  HALF, Y13, Y13       \
	VADDPD  Y13, SQUARES, SQUARES \
	VADDPD  Y11, BEFORE, Y13     \
	VMOVAPD Y11, BEFORE          \
	VMULPD  HALF, Y13, Y13       \
	VADDPD  Y13, AREA, AREA      \
	VMAXPD  WORST, Y11, WORST

// WAYS sets Y11 to Y13 to how far the model has gone on its leg.
#define WAYS(straight, done) \
	VSUBPD abreast_from(DI), NOW, AGE   \
	TESTL  R8, R8                       \
	JZ     straight                     \
	VMULPD ONE_HALF, AGE, HALF          \
	CURVED(abreast_vx, abreast_ax, Y11) \
	CURVED(abreast_vy, abreast_ay, Y12) \
	CURVED(abreast_vz, abreast_az, Y13) \
	JMP    done                         \
straight:                               \
	VMULPD abreast_vx(DI), AGE, Y11     \
	VMULPD abreast_vy(DI), AGE, Y12     \
	VMULPD abreast_vz(DI), AGE, Y13     \
done:

// BOUNDS adds Y13 to OMEGA, and marks in Y12 the runs that are past a bound.
#define BOUNDS \
	VADDPD Y13, OMEGA, OMEGA                            \
	VCMPPD GREATER, abreast_errorLimit(DI), BEFORE, Y12 \
	VCMPPD GREATER, abreast_omegaLimit(DI), OMEGA, Y13  \
	VORPD  Y13, Y12, Y12

// NEXT stops if Y12 marks a run or the trace ends.
#define NEXT(loop) \
	VMOVMSKPD Y12, BX     \
	TESTL     BX, BX      \
	JNZ       stop        \
	ADDQ      $SAMPLE, SI \
	INCQ      CX          \
	CMPQ      CX, DX      \
	JLT       loop        \
	JMP       stop

DATA half<>+0(SB)/8, $0.5
GLOBL half<>(SB), RODATA|NOPTR, $8

// func coastAbreast(a *abreast, samples []traces.Sample, i int) (stop int, expired, due uint)
TEXT ·coastAbreast(SB), NOSPLIT, $0-64
	MOVQ a+0(FP), DI
	MOVQ samples_len+16(FP), DX
	MOVQ i+32(FP), CX
	IMUL3Q $SAMPLE, CX, SI
	ADDQ samples_base+8(FP), SI
	XORL AX, AX
	XORL BX, BX

	VBROADCASTSD half<>(SB), ONE_HALF
	VBROADCASTSD -SAMPLE(SI), LAST
	VMOVUPD      abreast_before(DI), BEFORE
	VMOVUPD      abreast_omega(DI), OMEGA
	VMOVUPD      abreast_worst(DI), WORST
	VMOVUPD      abreast_area(DI), AREA
	VMOVUPD      abreast_squares(DI), SQUARES
	VMULPD       BEFORE, BEFORE, SQUARED
	MOVBLZX      abreast_curved(DI), R8
	CMPB         abreast_unusual(DI), $0
	JNE          unusual

	PCALIGN $32

usualTick:
	VBROADCASTSD (SI), NOW
	WAYS(usualStraight, usualMoved)
	STEP
	BOUNDS
	NEXT(usualTick)

unusual:
	VCMPPD  LESS, abreast_cutoff(DI), BEFORE, COUNTED
	VANDNPD BEFORE, COUNTED, COUNTED

	PCALIGN $32

tick:
	VBROADCASTSD (SI), NOW
	VCMPPD       GREATER, abreast_until(DI), NOW, Y11
	VMOVMSKPD    Y11, AX
	TESTL        AX, AX
	JNZ          stop
	WAYS(straight, moved)
	STEP
	VCMPPD       LESS, abreast_cutoff(DI), BEFORE, Y12
	VANDNPD      BEFORE, Y12, Y12
	VADDPD       Y12, COUNTED, Y13
	VMOVAPD      Y12, COUNTED
	VMULPD       HALF, Y13, Y13
	BOUNDS
	VSUBPD       abreast_sentAt(DI), NOW, Y13
	VCMPPD       AT_LEAST, abreast_silence(DI), Y13, Y13
	VORPD        Y13, Y12, Y12
	NEXT(tick)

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

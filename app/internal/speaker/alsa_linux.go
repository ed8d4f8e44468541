package speaker

/*
// ALSA is loaded at run time, so that neither building nor starting needs it. Oto,
// which serves the other systems, would link it.
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stddef.h>

enum { PLAYBACK = 0, S16_LE = 2, RW_INTERLEAVED = 3, NONBLOCK = 1 };
typedef void (*error_handler)(const char *, int, const char *, int, const char *, ...);

static int (*snd_lib_error_set_handler)(error_handler);
static int (*snd_pcm_open)(void **, const char *, int, int);
static int (*snd_pcm_nonblock)(void *, int);
static int (*snd_pcm_set_params)(void *, int, int, unsigned, unsigned, int, unsigned);
static long (*snd_pcm_writei)(void *, const void *, unsigned long);
static int (*snd_pcm_recover)(void *, int, int);
static int (*snd_pcm_close)(void *);
static const char *(*snd_strerror)(int);

static void say_nothing(const char *file, int line, const char *function, int err, const char *format, ...) {}

static int alsa_load(void) {
	void *library = dlopen("libasound.so.2", RTLD_NOW | RTLD_GLOBAL);
#define FIND(name) (name = dlsym(library, #name))
	if (!(library && FIND(snd_lib_error_set_handler) && FIND(snd_pcm_open) && FIND(snd_pcm_nonblock) && FIND(snd_pcm_set_params) &&
			FIND(snd_pcm_writei) && FIND(snd_pcm_recover) && FIND(snd_pcm_close) && FIND(snd_strerror)))
		return 0;
	snd_lib_error_set_handler(say_nothing);
	return 1;
}

static int alsa_open(void **pcm, unsigned channels, unsigned rate, unsigned latency_us) {
	int err = snd_pcm_open(pcm, "default", PLAYBACK, NONBLOCK); // a busy device fails, and does not hang
	if (err < 0)
		return err;
	if ((err = snd_pcm_nonblock(*pcm, 0)) < 0 || (err = snd_pcm_set_params(*pcm, S16_LE, RW_INTERLEAVED, channels, rate, 1, latency_us)) < 0)
		snd_pcm_close(*pcm);
	return err;
}

// alsa_write returns how many frames were taken, which after an underrun is none.
static long alsa_write(void *pcm, const short *samples, unsigned long frames) {
	long n = snd_pcm_writei(pcm, samples, frames);
	return n < 0 ? snd_pcm_recover(pcm, n, 1) : n;
}

static void alsa_close(void *pcm) { snd_pcm_close(pcm); }
static const char *alsa_error(int err) { return snd_strerror(err); }
*/
import "C"

import (
	"errors"
	"fmt"
	"time"
	"unsafe"
)

const (
	period      = 10 * time.Millisecond
	reopenEvery = 2 * time.Second
)

// run gives up if there is no device at first, but waits for one that it has had to come back.
func (s *Speaker) run() error {
	if C.alsa_load() == 0 {
		return errors.New("ALSA's library, libasound.so.2, is not installed")
	}
	for first := true; first || s.rest(reopenEvery); first = false {
		var pcm unsafe.Pointer
		if code := C.alsa_open(&pcm, channels, C.unsigned(s.rate), C.unsigned(latency.Microseconds())); code >= 0 {
			s.stream(pcm)
			C.alsa_close(pcm)
		} else if first {
			return fmt.Errorf("the default audio device did not open (%s)", C.GoString(C.alsa_error(code)))
		}
	}
	return nil
}

// stream plays until the device fails or the speaker is closed.
func (s *Speaker) stream(pcm unsafe.Pointer) {
	s.playing.Store(true)
	defer s.playing.Store(false)
	buffer := make([]int16, int(time.Duration(s.rate)*period/time.Second)*channels)
	var left []int16
	for {
		began := time.Now()
		if len(left) == 0 {
			s.fill(buffer)
			left = buffer
		}
		n := C.alsa_write(pcm, (*C.short)(&left[0]), C.ulong(len(left)/channels))
		// A device paces the loop by blocking. One that never does must not cost a whole core.
		if n < 0 || !s.rest(period/4-time.Since(began)) {
			return
		}
		left = left[n*channels:]
	}
}

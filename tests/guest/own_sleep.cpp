// A game that does not include <windows.h> may use the names of its functions.

#include <evenstep/limiter.hpp>

#include <chrono>

// NOLINTBEGIN(readability-identifier-naming)
enum spell { Sleep, SleepEx, CloseHandle, WaitForSingleObject, SetWaitableTimer, CreateWaitableTimerExW };
// NOLINTEND(readability-identifier-naming)

int main() {
    const spell cast = Sleep;
    const evenstep::duration start = evenstep::system_timer::now();
    evenstep::system_timer::sleep(std::chrono::milliseconds{50});
    const bool slept = evenstep::system_timer::now() - start >= std::chrono::milliseconds{25};
    return slept && cast != CloseHandle ? 0 : 1;
}

// With USE defined, this must not compile. refused.cmake checks the error.

#include <evenstep/evenstep.hpp>

/// It has an `x` and a `y`, but computing with those alone would lose its size.
struct rectangle {
    float x, y, w, h;
};

#ifdef USE
rectangle use_every_kind_of_call(const rectangle& box) {
    evenstep::motion_latch<rectangle> latch;
    latch.add(box);
    const evenstep::body<rectangle> moved =
        evenstep::brake(evenstep::body<rectangle>{box, latch.take()}, 1, 1);
    return evenstep::smooth(moved.position, evenstep::interpolated<rectangle>{box}.at(0.5), 1, 1);
}
#endif

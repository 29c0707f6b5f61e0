package dev.catalogascode.fileset.layout;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/** Morton order on the unit square, with x in the even bits. */
record Z2Curve(int bitsPerAxis) {
  long code(double x, double y) {
    return interleave(cell(x), cell(y));
  }

  List<Long> covering(Envelope box) {
    Scheme.limit(
        (cell(box.getMaxX()) - cell(box.getMinX()) + 1)
            * (cell(box.getMaxY()) - cell(box.getMinY()) + 1));
    List<Long> codes = new ArrayList<>();
    for (long x = cell(box.getMinX()); x <= cell(box.getMaxX()); x++) {
      for (long y = cell(box.getMinY()); y <= cell(box.getMaxY()); y++) {
        codes.add(interleave(x, y));
      }
    }
    return codes;
  }

  private long cell(double coordinate) {
    long cells = 1L << bitsPerAxis;
    return Math.min(cells - 1, (long) (coordinate * (double) cells));
  }

  private long interleave(long x, long y) {
    long code = 0;
    for (int bit = 0; bit < bitsPerAxis; bit++) {
      code |= ((x >> bit & 1) | (y >> bit & 1) << 1) << (2 * bit);
    }
    return code;
  }
}

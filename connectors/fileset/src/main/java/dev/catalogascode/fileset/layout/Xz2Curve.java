package dev.catalogascode.fileset.layout;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/**
 * XZ-ordering on the unit square (Böhm, Klump and Kriegel, 1999). A box belongs to the smallest
 * quadtree cell that holds it when doubled up and to the right, and cells are numbered depth first.
 */
record Xz2Curve(int depth) {
  long code(Envelope box) {
    int level = level(box);
    long code = 0;
    for (int i = 1; i <= level; i++) {
      code += offset(half(box.getMinX(), i) + 2 * half(box.getMinY(), i), i);
    }
    return code;
  }

  private int level(Envelope box) {
    // The same rounding as GeoMesa's, which matters where a side is a power of two.
    double wide = Math.floor(Math.log(Math.max(box.getWidth(), box.getHeight())) / Math.log(0.5));
    if (wide >= depth) {
      return depth;
    }
    double side = Math.pow(0.5, wide + 1);
    boolean fitsDeeper =
        box.getMaxX() <= (Math.floor(box.getMinX() / side) + 2) * side
            && box.getMaxY() <= (Math.floor(box.getMinY() / side) + 2) * side;
    return (int) wide + (fitsDeeper ? 1 : 0);
  }

  /** Returns 0 or 1 for the half of its parent cell in which a coordinate lies. */
  private static int half(double coordinate, int level) {
    return coordinate >= 1 ? 1 : (int) ((long) Math.scalb(coordinate, level) & 1);
  }

  /** Returns how far a cell's number is from its parent's. */
  private long offset(int quadrant, int level) {
    return 1 + quadrant * (((1L << (2 * (depth - level + 1))) - 1) / 3);
  }

  List<Long> covering(Envelope box) {
    List<Long> codes = new ArrayList<>();
    descend(box, new Envelope(0, 1, 0, 1), 1, 0, codes);
    return codes;
  }

  private void descend(
      Envelope box, Envelope parent, int level, long parentCode, List<Long> codes) {
    double side = parent.getWidth() / 2;
    for (int quadrant = 0; quadrant < 4 && level <= depth; quadrant++) {
      double x = parent.getMinX() + (quadrant & 1) * side;
      double y = parent.getMinY() + (quadrant >> 1) * side;
      if (box.intersects(new Envelope(x, x + 2 * side, y, y + 2 * side))) {
        long code = parentCode + offset(quadrant, level);
        codes.add(code);
        Scheme.limit(codes.size());
        descend(box, new Envelope(x, x + side, y, y + side), level + 1, code, codes);
      }
    }
  }
}

fileset: van_positions
type: managed
comment: Where each delivery van was
tags: [domain=logistics]
layout:
  scheme: hourly,z2-2bits
  attributes: {van: String, seen_at: Date, position: Point}

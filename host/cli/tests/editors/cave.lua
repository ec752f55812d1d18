-- Reads `cave.tmx`, at 2 pixels a unit.
kinds.crate = {}
kinds.hero = {}

function kinds.hero.init(self)
  local props = self.props
  assert(props == self.props and props.speed == 1.5 and props.motto == 'say "hi"\ntwice')
  assert(self.name == "hero" and self:has_tag("brave") and self.z == map.z("things"))
  assert(self.x == 0.5 and self.y == -0.5 and self.hitbox[2][1] == 0.5)
  local last = map.object(props.route).props.points[2]
  assert(last.x == 3 and last.y == -1.5)
  assert(table.concat({ map.bounds("patrol") }, " ") == "1.0 -1.5 3.0 -1.0")
  assert(table.concat({ map.bounds() }, " ") == "0.0 -2.0 4.0 0.0")
  assert(map.props().par == 30 and map.props("ground").damp and map.z("ground") < self.z)
  assert(map.get(0, 1) == "rocks-0" and map.value(0, 1) == 1 and map.value(0, 0) == 0)
  assert(map.tile_props(0, 1).grip == 0.5 and table.concat(map.tags(0, 1), " ") == "damp solid")
  assert(map.size("things") == 0 and not map.inside(0, 0, "things") and #map.neighbours(0, 0) == 2)
  assert(map.cell(1, 0, "ground") == 1 and map.center(1, 0, "ground") == 1.5)
  map.set(3, 1, "rocks-1")
end

function game.init()
  assert(#scene.entities() == 2 and scene.find("crate_4").kind == "crate" and map.has(3, 1, "gem"))
  assert(next(scene.spawn({ kind = "crate" }).props) == nil)
end

function game.update() map.set(0, 1, nil) end

"""The part of an entity that poses its glTF model."""

from wit_world.imports import pose as host
from wit_world.imports import scene as _scene

from ._values import Vec3


class PoseMethods:
    """What `Entity` has for a model's clips and nodes. Naming one that it lacks ends the run."""

    __slots__ = ()

    @property
    def id(self) -> int:
        """Its id, for the raw bindings."""
        raise NotImplementedError

    def fade_to(self, clip: str, seconds: float) -> None:
        """Fades to a looping clip, unless that is playing already; `""` is the rest pose."""
        if clip != _scene.anim(self.id):
            host.play(self.id, clip, seconds, True)

    def play_once(self, clip: str, fade: float = 0.0) -> None:
        """Starts a clip that holds its last pose, fading to it in so many seconds."""
        host.play(self.id, clip, fade, False)

    @property
    def anim_time(self) -> float:
        """How many seconds its model's clip is from its beginning."""
        return host.time(self.id)

    @anim_time.setter
    def anim_time(self, seconds: float) -> None:
        host.set_time(self.id, seconds)

    def blend_with(self, clip: str, weight: float) -> None:
        """Mixes a second clip into its own, in step, until another is played or this is `""`."""
        host.blend(self.id, clip, weight)

    def play_layer(
        self,
        clip: str,
        node: str = "",
        *,
        fade: float = 0.0,
        loop: bool = False,
        weight: float = 1.0,
        speed: float = 1.0,
    ) -> None:
        """Plays a clip over its own, on a node and its descendants, or on the whole model."""
        host.play_layer(self.id, clip, node, fade, loop, weight, speed)

    def stop_layer(self, node: str = "", fade: float = 0.0) -> None:
        """Fades out the layer on a node."""
        host.stop_layer(self.id, node, fade)

    def layer_clip(self, node: str = "") -> tuple[str, float] | None:
        """The clip and the time of the layer on a node, unless it has ended or been stopped."""
        return host.layer(self.id, node)

    @property
    def model_clips(self) -> tuple[str, ...]:
        """The names of its model's clips."""
        return tuple(host.clips(_scene.model(self.id)))

    def clip_length(self, clip: str) -> float | None:
        """The length in seconds of a clip of its model, if that has one of this name."""
        return host.clip_length(_scene.model(self.id), clip)

    @property
    def nodes(self) -> tuple[str, ...]:
        """The names of its model's nodes, each before its descendants."""
        return tuple(host.nodes(_scene.model(self.id)))

    def node_visible(self, node: str) -> bool:
        """False if this very node has been hidden."""
        return host.node_visible(self.id, node)

    def set_node_visible(self, node: str, visible: bool) -> None:
        """Shows or hides a node's meshes, with its descendants'."""
        host.set_node_visible(self.id, node, visible)

    def node_matrix(self, node: str) -> tuple[Vec3, Vec3, Vec3, Vec3]:
        """The columns of a node's world matrix, in the pose that this tick would show."""
        x, y, z, position = map(Vec3.of, host.node_matrix(self.id, node))
        return x, y, z, position

    def node_position(self, node: str) -> Vec3:
        """Where that puts the node's origin."""
        return self.node_matrix(node)[3]

    @property
    def parent_node(self) -> str:
        """The node of its parent's model that it hangs on, or `""` for none."""
        return host.parent_node(self.id)

    @parent_node.setter
    def parent_node(self, node: str) -> None:
        host.set_parent_node(self.id, node)

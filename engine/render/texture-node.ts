import { TextureNode, type Node, type NodeBuilder } from 'three/webgpu';

/**
 * A texture that is never a render target, and so never upside down. On WebGL2, three's own node tests for that at
 * every read, and asks for the texture's size to do so.
 */
export class UprightTextureNode extends TextureNode {
  setupUV(_builder: NodeBuilder, uv: Node): Node {
    return uv;
  }
}

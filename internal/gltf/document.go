package gltf

// document is the part of a file's JSON that is read. A pointer is nil for what is left out, where that differs from 0.
type document struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []nodeJSON
	Meshes             []meshJSON
	Skins              []skinJSON
	Animations         []animationJSON
	Materials          []materialJSON
	Textures           []struct{ Source, Sampler *int }
	Samplers           []struct{ MagFilter, WrapS, WrapT int }
	Images             []imageJSON
	Accessors          []accessorJSON
	BufferViews        []struct{ Buffer, ByteOffset, ByteLength, ByteStride int }
	Buffers            []bufferJSON
}

type nodeJSON struct {
	Name               string
	Children           []int
	Mesh, Skin         *int
	Matrix             *[16]float32
	Translation, Scale *[3]float32
	Rotation           *[4]float32
}

type meshJSON struct{ Primitives []primitiveJSON }

type primitiveJSON struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
	Targets                 []struct{}
}

type skinJSON struct {
	Joints              []int
	InverseBindMatrices *int
}

type animationJSON struct {
	Name     string
	Channels []struct {
		Sampler int
		Target  struct {
			Node *int
			Path string
		}
	}
	Samplers []samplerJSON
}

type samplerJSON struct {
	Input, Output int
	Interpolation string
}

type materialJSON struct {
	Name                 string
	DoubleSided          bool
	AlphaMode            string
	AlphaCutoff          *float32
	PBRMetallicRoughness struct {
		BaseColorFactor  *[4]float32
		BaseColorTexture *textureUseJSON
	}
}

type textureUseJSON struct {
	Index, TexCoord int
	Extensions      struct {
		Transform uvTransformJSON `json:"KHR_texture_transform"`
	}
}

type uvTransformJSON struct {
	Offset   [2]float32
	Rotation float64
	Scale    *[2]float32
	TexCoord *int
}

type imageJSON struct {
	URI        string
	BufferView *int
}

type accessorJSON struct {
	BufferView                       *int
	ByteOffset, ComponentType, Count int
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count   int
		Indices struct{ BufferView, ByteOffset, ComponentType int }
		Values  struct{ BufferView, ByteOffset int }
	}
}

type bufferJSON struct {
	URI        string
	ByteLength int
}

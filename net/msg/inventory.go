package msg

import "portalscope/world"

// InventoryPutObjInContainer says that an item is now in a container.
type InventoryPutObjInContainer struct {
	Event           `number:"0x0022"`
	Item, Container world.ObjectID
	Index           uint32
	Slot            uint32 // as in Content
}

// WieldObject says that the player now wears or wields an item.
type WieldObject struct {
	Event    `number:"0x0023"`
	Item     world.ObjectID
	Location uint32
}

// InventoryPutObjectIn3D says that an item has left the pack for the world.
type InventoryPutObjectIn3D struct {
	Event `number:"0x019A"`
	Item  world.ObjectID
}

// InventoryRemoveObject destroys a carried item.
type InventoryRemoveObject struct{ Item world.ObjectID }

func (m *InventoryRemoveObject) wire(c *codec) { simple(c, 0x0024, m) }

// InventoryServerSaveFailed refuses to move an item.
type InventoryServerSaveFailed struct {
	Event `number:"0x00A0"`
	Item  world.ObjectID
	Code  ErrorCode `json:"error"`
}

// SetStackSize changes the size and worth of a stack.
type SetStackSize struct {
	Seq              uint8
	GUID             world.ObjectID
	StackSize, Value uint32
}

func (m *SetStackSize) wire(c *codec) { simple(c, 0x0197, m) }

// ViewContents lists what a container holds.
type ViewContents struct {
	Event     `number:"0x0196"`
	Container world.ObjectID
	Contents  []Content
}

// CloseGroundContainer closes a chest or a corpse.
type CloseGroundContainer struct {
	Event     `number:"0x0052"`
	Container world.ObjectID
}

// QueryItemManaResponse says how much of an item's mana is left.
type QueryItemManaResponse struct {
	Event   `number:"0x0264"`
	GUID    world.ObjectID
	Mana    float32
	Success bool
}

// PutItemInContainer picks an item up or moves it.
type PutItemInContainer struct {
	Action          `number:"0x0019"`
	Item, Container world.ObjectID
	Index           uint32
}

// GetAndWieldItem wears or wields an item.
type GetAndWieldItem struct {
	Action   `number:"0x001A"`
	Item     world.ObjectID
	Location uint32
}

// DropItem puts an item on the ground.
type DropItem struct {
	Action `number:"0x001B"`
	Item   world.ObjectID
}

// GiveObjectRequest hands an item to someone.
type GiveObjectRequest struct {
	Action       `number:"0x00CD"`
	Target, Item world.ObjectID
	Amount       uint32
}

// UseWithTarget uses an item on an object.
type UseWithTarget struct {
	Action       `number:"0x0035"`
	Item, Target world.ObjectID
}

// StackableMerge moves part of one stack to another.
type StackableMerge struct {
	Action   `number:"0x0054"`
	From, To world.ObjectID
	Amount   uint32
}

// StackableSplitToContainer makes a new stack in a container.
type StackableSplitToContainer struct {
	Action          `number:"0x0055"`
	Item, Container world.ObjectID
	Index, Amount   uint32
}

// StackableSplitTo3D drops part of a stack.
type StackableSplitTo3D struct {
	Action `number:"0x0056"`
	Item   world.ObjectID
	Amount uint32
}

// StackableSplitToWield wields part of a stack.
type StackableSplitToWield struct {
	Action           `number:"0x019B"`
	Item             world.ObjectID
	Location, Amount uint32
}

// NoLongerViewingContents says that the player has closed a container.
type NoLongerViewingContents struct {
	Action    `number:"0x0195"`
	Container world.ObjectID
}

// QueryItemMana asks for an item's mana.
type QueryItemMana struct {
	Action `number:"0x0263"`
	GUID   world.ObjectID
}

// SetInscription writes on an item.
type SetInscription struct {
	Action `number:"0x00BF"`
	GUID   world.ObjectID
	Text   string
}

// Salvage is one material got by salvaging.
type Salvage struct {
	Material    uint32
	Workmanship float64
	Units       uint32
}

// CreateTinkeringTool salvages items.
type CreateTinkeringTool struct {
	Action `number:"0x027D"`
	Tool   world.ObjectID
	Items  []world.ObjectID
}

// SalvageOperationsResult says what salvaging gave.
type SalvageOperationsResult struct {
	Event      `number:"0x02B4"`
	Skill      uint32
	Unsuitable []world.ObjectID
	Results    []Salvage
	Bonus      int32 // per cent
}

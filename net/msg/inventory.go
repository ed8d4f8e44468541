package msg

import "portalscope/world"

// InventoryPutObjInContainer says that an item is now in a container.
type InventoryPutObjInContainer struct {
	Event
	Item, Container world.ObjectID
	Index           uint32
	Slot            uint32 // as in Content
}

func (m *InventoryPutObjInContainer) wire(c *codec) {
	m.begin(c, 0x0022)
	each(c, u32, &m.Item, &m.Container)
	u32(c, &m.Index)
	u32(c, &m.Slot)
}

// WieldObject says that the player now wears or wields an item.
type WieldObject struct {
	Event
	Item     world.ObjectID
	Location uint32
}

func (m *WieldObject) wire(c *codec) {
	m.begin(c, 0x0023)
	u32(c, &m.Item)
	u32(c, &m.Location)
}

// InventoryPutObjectIn3D says that an item has left the pack for the world.
type InventoryPutObjectIn3D struct {
	Event
	Item world.ObjectID
}

func (m *InventoryPutObjectIn3D) wire(c *codec) {
	m.begin(c, 0x019A)
	u32(c, &m.Item)
}

// InventoryRemoveObject destroys a carried item.
type InventoryRemoveObject struct{ Item world.ObjectID }

func (m *InventoryRemoveObject) wire(c *codec) {
	c.opcode(0x0024)
	u32(c, &m.Item)
}

// InventoryServerSaveFailed refuses to move an item.
type InventoryServerSaveFailed struct {
	Event
	Item world.ObjectID
	Code ErrorCode `json:"error"`
}

func (m *InventoryServerSaveFailed) wire(c *codec) {
	m.begin(c, 0x00A0)
	u32(c, &m.Item)
	u32(c, &m.Code)
}

// SetStackSize changes the size and worth of a stack.
type SetStackSize struct {
	Seq              uint8
	GUID             world.ObjectID
	StackSize, Value uint32
}

func (m *SetStackSize) wire(c *codec) {
	c.opcode(0x0197)
	u8(c, &m.Seq)
	u32(c, &m.GUID)
	each(c, u32, &m.StackSize, &m.Value)
}

// ViewContents lists what a container holds.
type ViewContents struct {
	Event
	Container world.ObjectID
	Contents  []Content
}

func (m *ViewContents) wire(c *codec) {
	m.begin(c, 0x0196)
	u32(c, &m.Container)
	list(c, &m.Contents, 8, content)
}

// CloseGroundContainer closes a chest or a corpse.
type CloseGroundContainer struct {
	Event
	Container world.ObjectID
}

func (m *CloseGroundContainer) wire(c *codec) {
	m.begin(c, 0x0052)
	u32(c, &m.Container)
}

// QueryItemManaResponse says how much of an item's mana is left.
type QueryItemManaResponse struct {
	Event
	GUID    world.ObjectID
	Mana    float32
	Success bool
}

func (m *QueryItemManaResponse) wire(c *codec) {
	m.begin(c, 0x0264)
	u32(c, &m.GUID)
	f32(c, &m.Mana)
	bool32(c, &m.Success)
}

// PutItemInContainer picks an item up or moves it.
type PutItemInContainer struct {
	Action
	Item, Container world.ObjectID
	Index           uint32
}

func (m *PutItemInContainer) wire(c *codec) {
	m.begin(c, 0x0019)
	each(c, u32, &m.Item, &m.Container)
	u32(c, &m.Index)
}

// GetAndWieldItem wears or wields an item.
type GetAndWieldItem struct {
	Action
	Item     world.ObjectID
	Location uint32
}

func (m *GetAndWieldItem) wire(c *codec) {
	m.begin(c, 0x001A)
	u32(c, &m.Item)
	u32(c, &m.Location)
}

// DropItem puts an item on the ground.
type DropItem struct {
	Action
	Item world.ObjectID
}

func (m *DropItem) wire(c *codec) {
	m.begin(c, 0x001B)
	u32(c, &m.Item)
}

// GiveObjectRequest hands an item to someone.
type GiveObjectRequest struct {
	Action
	Target, Item world.ObjectID
	Amount       uint32
}

func (m *GiveObjectRequest) wire(c *codec) {
	m.begin(c, 0x00CD)
	each(c, u32, &m.Target, &m.Item)
	u32(c, &m.Amount)
}

// UseWithTarget uses an item on an object.
type UseWithTarget struct {
	Action
	Item, Target world.ObjectID
}

func (m *UseWithTarget) wire(c *codec) {
	m.begin(c, 0x0035)
	each(c, u32, &m.Item, &m.Target)
}

// StackableMerge moves part of one stack to another.
type StackableMerge struct {
	Action
	From, To world.ObjectID
	Amount   uint32
}

func (m *StackableMerge) wire(c *codec) {
	m.begin(c, 0x0054)
	each(c, u32, &m.From, &m.To)
	u32(c, &m.Amount)
}

// StackableSplitToContainer makes a new stack in a container.
type StackableSplitToContainer struct {
	Action
	Item, Container world.ObjectID
	Index, Amount   uint32
}

func (m *StackableSplitToContainer) wire(c *codec) {
	m.begin(c, 0x0055)
	each(c, u32, &m.Item, &m.Container)
	each(c, u32, &m.Index, &m.Amount)
}

// StackableSplitTo3D drops part of a stack.
type StackableSplitTo3D struct {
	Action
	Item   world.ObjectID
	Amount uint32
}

func (m *StackableSplitTo3D) wire(c *codec) {
	m.begin(c, 0x0056)
	u32(c, &m.Item)
	u32(c, &m.Amount)
}

// StackableSplitToWield wields part of a stack.
type StackableSplitToWield struct {
	Action
	Item             world.ObjectID
	Location, Amount uint32
}

func (m *StackableSplitToWield) wire(c *codec) {
	m.begin(c, 0x019B)
	u32(c, &m.Item)
	each(c, u32, &m.Location, &m.Amount)
}

// NoLongerViewingContents says that the player has closed a container.
type NoLongerViewingContents struct {
	Action
	Container world.ObjectID
}

func (m *NoLongerViewingContents) wire(c *codec) {
	m.begin(c, 0x0195)
	u32(c, &m.Container)
}

// QueryItemMana asks for an item's mana.
type QueryItemMana struct {
	Action
	GUID world.ObjectID
}

func (m *QueryItemMana) wire(c *codec) {
	m.begin(c, 0x0263)
	u32(c, &m.GUID)
}

// SetInscription writes on an item.
type SetInscription struct {
	Action
	GUID world.ObjectID
	Text string
}

func (m *SetInscription) wire(c *codec) {
	m.begin(c, 0x00BF)
	u32(c, &m.GUID)
	text(c, &m.Text)
}

// Salvage is one material got by salvaging.
type Salvage struct {
	Material    uint32
	Workmanship float64
	Units       uint32
}

func salvage(c *codec, m *Salvage) {
	u32(c, &m.Material)
	f64(c, &m.Workmanship)
	u32(c, &m.Units)
}

// CreateTinkeringTool salvages items.
type CreateTinkeringTool struct {
	Action
	Tool  world.ObjectID
	Items []world.ObjectID
}

func (m *CreateTinkeringTool) wire(c *codec) {
	m.begin(c, 0x027D)
	u32(c, &m.Tool)
	list(c, &m.Items, 4, u32)
}

// SalvageOperationsResult says what salvaging gave.
type SalvageOperationsResult struct {
	Event
	Skill      uint32
	Unsuitable []world.ObjectID
	Results    []Salvage
	Bonus      int32 // per cent
}

func (m *SalvageOperationsResult) wire(c *codec) {
	m.begin(c, 0x02B4)
	u32(c, &m.Skill)
	list(c, &m.Unsuitable, 4, u32)
	list(c, &m.Results, 16, salvage)
	u32(c, &m.Bonus)
}

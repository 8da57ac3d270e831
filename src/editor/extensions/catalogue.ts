// What TurboWarp's gallery offers, so that it can be searched with no network.
import { GALLERY } from '../../project/extensions.ts';

/** The id that the code registers, its file, its title and its purpose. */
const ROWS = `
text|lab/text|Animated Text|Shows text in place of a costume, with fonts, colours and typing effects
faceSensing|lab/face-sensing|Face Sensing|Finds a face and its parts in the camera's picture
videoSprites|lab/video-sprites|Video Sprites|Fills a sprite with the camera's picture
stretch|stretch|Stretch|Scales a sprite's width and height separately
Gamepad|gamepad|Gamepad|Reads the buttons and sticks of game controllers
griffpatch|box2d|Box2D Physics|2D physics: gravity, forces, bouncing and collisions
files|files|Files|Asks the player for a file, or saves one
pointerlock|pointerlock|Pointerlock|Captures the mouse and reads its movement, as in first-person games
MouseCursor|cursor|Mouse Cursor|Hides the mouse pointer or changes its picture
runtimeoptions|runtime-options|Runtime Options|Reads and sets the frame rate, turbo mode, stage size and limits during play
fetch|fetch|Fetch|Gets the text at a web address (network)
strings|text|Text|String operations: split, replace, count, case and patterns
localstorage|local-storage|Local Storage|Saves values in the browser between visits
truefantombase|true-fantom/base|Base|Writes numbers in binary, hexadecimal and other bases
Bitwise|bitwise|Bitwise|And, or, xor and shifts on the bits of numbers
skyhigh173BigInt|Skyhigh173/bigint|BigInt|Exact arithmetic on whole numbers of any size
utilities|utilities|Utilities|Mixed helpers for comparing, clamping, powers and text
lmsVideo|Lily/Video|Video|Shows and controls video files on sprites
iframe|iframe|Iframe|Puts a web page or HTML on top of the stage
claytonhtmlencode|Clay/htmlEncode|HTML Encode|Makes text safe to put into HTML
xeltallivclipblend|Xeltalliv/clippingblending|Clipping & Blending|Limits drawing to a rectangle, and blends by adding or multiplying colours
clipboard|clipboard|Clipboard|Copies and pastes text
penP|obviousAlexC/penPlus|Pen Plus V7|Pen drawing of triangles, textures and shaders, with depth
betterpen|penplus|Pen Plus V5 (Old)|The older pen for textured triangles
xeltallivSimple3D|Xeltalliv/simple3D|Simple 3D|3D meshes, textures and transforms on the graphics card
lmsSkins|Lily/Skins|Skins|Draws a sprite with another picture, without changing its costume
obviousalexsensing|obviousAlexC/SensingPlus|Sensing Plus|More sensing: fingers, device motion, clones, layers and effects
cubesterKeySimulation|CubesterYT/KeySimulation|Key Simulation|Presses keys and clicks the mouse from a script
lmsclonesplus|Lily/ClonesPlus|Clones Plus|Finds, counts, sets up and deletes clones by their variables
lmsLooksPlus|Lily/LooksPlus|Looks Plus|Changes the looks of other sprites, and reads or replaces costume content
lmsMoreEvents|Lily/MoreEvents|More Events|More hats: on change, on stop, every frame, and messages with data
SPmessagePlus|SharkPool/Messages-Plus|Messages+|Broadcasts with data, replies and chosen receivers
lmsData|Lily/ListTools|List Tools|Sorts, shuffles, copies, joins and loops over lists
mobilekeyboard0419|veggiecan/mobilekeyboard|Mobile Keyboard|Opens the on-screen keyboard of a phone or tablet
nkmoremotion|NexusKitten/moremotion|More Motion|More motion: move towards a point, fencing, and a sprite's size
cubesterWindowControls|CubesterYT/WindowControls|Window Controls|Reads and sets the window's place, size and title
fullscreen0419|veggiecan/browserfullscreen|Browser Fullscreen|Switches full screen on and off
shreder95resolution|shreder95ua/resolution|Screen Resolution|Gives the screen's width and height
xmerclosecontrol|XmerOriginals/closecontrol|Ask Before Closing Tab|Warns the player before the tab closes
navigatorinfo|navigator|Navigator|Tells the browser, operating system, memory and colour scheme
battery|battery|Battery|Tells the battery's level and whether it is charging
pwldevvibration|PwLDev/vibration|Vibration|Makes a phone vibrate
shovelcss|TheShovel/CustomStyles|Custom Styles|Restyles monitors and the question box
shovelColorPicker|TheShovel/ColorPicker|Color Picker|Lets the player choose a colour
nkcontrols|NexusKitten/controlcontrols|Control Controls|Shows or hides the flag, pause, stop and full screen buttons
mdwaltersnotifications|mdwalters/notifications|Notifications|Sends desktop notifications
dtbyxeroname|XeroName/Deltatime|Delta Time|Gives the time since the last frame, and frames per second
AR|ar|Augmented Reality|Augmented reality: tracks a phone's position for 3D scenes over the camera
Encoding|encoding|Encoding|Base64, URL encoding, character codes and hashes
SPtuneShark3|SharkPool/Tune-Shark-V3|Tune Shark V3|Sound playback with seeking, loops and audio effects
lmsSoundExpanded|Lily/SoundExpanded|Sound Expanded|Loops, pauses and inspects sounds
lmsTempVars2|Lily/TempVariables2|Temporary Variables|Variables that last for one script or one run
lmsTimers|Lily/MoreTimers|More Timers|Any number of named timers
clouddataping|clouddata-ping|Ping Cloud Data|Tests whether a cloud variable server answers (network)
cloudlink|cloudlink|CloudLink V4|Multiplayer messages and rooms through a CloudLink server (network)
truefantomnetwork|true-fantom/network|Network|Web requests and the state of the connection (network)
truefantommath|true-fantom/math|Math|More math: powers, roots, rounding, comparisons and constants
truefantomregexp|true-fantom/regexp|RegExp|Tests, searches and replaces text with regular expressions
truefantomcouplers|true-fantom/couplers|Couplers|Lets a value go into a slot of another shape
samuelloufgeolocation|SamuelLouf/Geolocation|Geolocation|Gives the player's latitude and longitude
dogeiscutformatnumbers|DogeisCut/FormatNumbers|Format Numbers|Writes big numbers in short or grouped forms
lmsAllMenus|Lily/AllMenus|All Menus|Offers each dropdown menu as a reporter
lmsHackedBlocks|Lily/HackedBlocks|Hidden Block Collection|Offers Scratch's hidden blocks, such as while and for each
lmsCast|Lily/Cast|Cast|Turns a value into a number, text or boolean
sipctime|-SIPC-/time|Time|Timestamps, dates and differences between times
sipcconsole|-SIPC-/consoles|Consoles|Logs to the browser's console
zxmushroom63searchparams|ZXMushroom63/searchApi|Search Params|Reads and sets the query in the page's address
ShovelUtils|TheShovel/ShovelUtils|ShovelUtils|Mixed helpers that import sprites, pictures and sounds, and read lists
lmsAssets|Lily/Assets|Asset Manager|Adds, renames and deletes sprites, costumes and sounds during play
SPASfontManager|SharkPool/Font-Manager|Font Manager|Loads and removes fonts during play
dninwakelock|DNin/wake-lock|Wake Lock|Keeps the screen on
skyhigh173JSON|Skyhigh173/json|JSON|Reads and changes JSON objects and arrays held in text
mbwxml|mbw/xml|XML|Reads and changes XML held in text
numericalencoding2|numerical-encoding-2|Numerical Encoding V2|Packs text into digits for cloud variables
cs2627883NumericalEncoding|cs2627883/numericalencoding|Numerical Encoding V1|The older way to pack text into digits
SPcamera|SharkPool/Camera|Camera V2|Cameras that scroll, zoom and turn the view
DTcameracontrols|DT/cameracontrols|Camera V1 (Buggy)|The older camera that scrolls and zooms the view
theshovelcanvaseffects|TheShovel/CanvasEffects|Canvas Effects|Blur, contrast and other filters on the whole stage
lbdrawtest|Longboost/color_channels|RGB Channels|Draws only the red, green or blue part of colours
cst1229zip|CST1229/zip|Zip|Reads and writes zip archives
images|CST1229/images|Images|Loads pictures from addresses, to stamp or wear
shovellzcompress|TheShovel/LZ-String|LZ Compress|Compresses text
0832rxfs2|0832/rxFS2|rxFS|Files and folders that exist only in memory
nexuskittensgrab|NexusKitten/sgrab|S-Grab|Looks up figures about Scratch's users and projects (network)
nonameawagraph|NOname-awa/graphics2d|Graphics 2D|Geometry: distances, directions and areas
nonameawacomparisons|NOname-awa/more-comparisons|More Comparisons|Nearly equal, between, xor and other comparisons
jeremygamerTweening|JeremyGamer13/tween|Tween|Eases values and movement over time, for animation
RixxyX|rixxyx|RixxyX|Mixed helpers for text, colours and counters
lmsutilsblocks|Lily/lmsutils|Lily's Toolbox|A large mixed set of helpers for logic, text, clones and looks
qxsckdataanalysis|qxsck/data-analysis|Data Analysis|Statistics of a list: average, median, mode and variance
qxsckvarandlist|qxsck/var-and-list|Variable and list|Reads and sets variables and lists by a name given as text
verctedictionaries|vercte/dictionaries|Dictionaries|Named tables of keys and values
gsaHTTPRequests|godslayerakp/http|HTTP|Web requests with headers, methods and bodies (network)
gsaWebsocket|godslayerakp/ws|WebSocket|Sends and receives over a WebSocket (network)
cubesterWebhooks|CubesterYT/Webhooks|Webhooks|Posts messages to a webhook (network)
lmscomments|Lily/CommentBlocks|Comment Blocks|Blocks that only hold a remark
longvegdictionary|veggiecan/LongmanDictionary|Longman Dictionary|Looks up what an English word means (network)
alestorenfc|Alestore/nfcwarp|NFCWarp|Reads NFC tags on a phone
nishiowoDectalk|NishiOwO/dectalk|DECtalk Text to Speech|Speaks English text with no network
steamworks|steamworks|Steamworks|Achievements and user details on Steam
itch|itchio|itch.io|Game and user details from itch.io (network)
GameJoltAPI|gamejolt|Game Jolt|Trophies, scores and saved data on Game Jolt (network)
NGIO|obviousAlexC/newgroundsIO|Newgrounds|Medals, scores and saves on Newgrounds (network)
lmsmcutils|Lily/McUtils|McUtils|Joke blocks about working in a restaurant
`;

export const CATALOGUE = ROWS.trim()
  .split('\n')
  .map((row) => {
    const [id, file, title, description] = row.split('|') as [string, string, string, string];
    return { id, title, description, address: `${GALLERY}/${file}.js` };
  });

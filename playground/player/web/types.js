// The shapes of scene.py, as they are once decoded. A live value is a function of the frame.

/** @typedef {string | (((frame: number) => string) & {parts?: any[], tint?: string})} Words */
/** @typedef {Record<string, any>} Json */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {(event: {kind: string} & Json) => void} Send */

/**
 * @typedef {object} Figure
 * @property {Json[]} data
 * @property {Json} layout
 * @property {Words} description
 * @property {string} name
 * @property {string} click
 * @property {string[]} classes
 * @property {number[]} lanes
 * @property {number} least_height
 * @property {boolean} snug
 * @property {{field: Field, cuts: number[], colours: number[][][]} | null} shading
 */

/**
 * @typedef {object} Field
 * @property {number[]} across
 * @property {number[]} up
 * @property {(frame: number) => {values: Float32Array, shape: number[]}} at by layers, rows and columns
 */

/** @typedef {{along: number[], heights: number[], poses: number[][], to_start: number[][], to_pose: number[][]}} PuppetSpec */
/** @typedef {{label: string, event: {kind: string}}} Action */

/**
 * @typedef {object} PanelSpec
 * @property {string} key
 * @property {Words} title
 * @property {Figure[]} figures
 * @property {Words[][]} table
 * @property {Words[]} lines
 * @property {string} code
 * @property {{size: number[], label: Words, colour: string}[]} shares
 * @property {boolean} folded
 * @property {"lead" | "under" | "side"} place
 */

/**
 * @typedef {object} Timeline
 * @property {string} label
 * @property {number[]} values
 * @property {number} opening
 * @property {number} frames_per_second
 * @property {boolean} slow_start
 * @property {number} step
 * @property {[number, number] | null} stretch
 * @property {number} per_epoch
 * @property {boolean} reported
 */

/** @typedef {{question: string, answer: string, parts: string[], part: number}} LessonSpec */

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {Timeline} timeline
 * @property {PanelSpec[]} panels
 * @property {Words[]} headline
 * @property {PanelSpec[]} details
 * @property {{text: Words, tone: string, remedy: Action | null, first_frame: number} | null} notice
 * @property {LessonSpec | null} lesson
 * @property {Record<string, number>} presets
 * @property {{title: string, prose: string, basis: string, action: Action | null} | null} heading
 * @property {Words} story
 * @property {PanelSpec[] | null} workings
 * @property {PuppetSpec | null} puppet
 * @property {Record<string, string>} terms
 * @property {number[]} stops
 */

/**
 * An Item of scenes/controls.py, as `written_items` gives it.
 * @typedef {Json & {kind: string, label: string, event: {kind: string} & Json, options: [any, string][]}} ControlSpec
 */

/** @typedef {{meaning: string, zoom: Record<string, number[]>, camera: unknown}} Vantage */

/**
 * Where the visitor is on a page. The first four are those of state.py; the others stay in the tab.
 * @typedef {object} Place
 * @property {number | null} frame
 * @property {number} cue the player goes to the frame once for each value of this
 * @property {string} views
 * @property {string} enlarged
 * @property {string} [speed]
 * @property {Record<string, Vantage>} [vantages] by panel
 */

/**
 * What the host says about a scene, for this visitor.
 * @typedef {object} Envelope
 * @property {number} digest changes when the scene does
 * @property {string} [page]
 * @property {Place} place
 * @property {ControlSpec[]} [controls] the main ones, for presenting
 * @property {boolean} [ahead] of the state, as while a slider is held; it then has no controls
 * @property {InCourse | null} [course]
 * @property {string} [undo] what Undo would take back
 * @property {{source: string, features: string[], classes: string[]}} [picture] what gestures must name
 */

/**
 * A course around its scene.
 * @typedef {object} InCourse
 * @property {string} name the course's own title
 * @property {number} position
 * @property {number} count
 * @property {string} title
 * @property {string} note
 * @property {string} question
 * @property {string} answer
 * @property {{key: string, text: string} | null} reply the student's own answer, where one can be kept
 */

/**
 * Whoever can bring a lesson's other parts or a course's other scenes.
 * @typedef {object} Deck
 * @property {(by: number) => void} turn
 * @property {(position: number) => void} goTo of a lesson
 * @property {() => void} reset
 */

/**
 * Whoever can make new scenes.
 * @typedef {object} Host
 * @property {Send} send an event of events.py
 * @property {(place: Place) => void} note where the player now is
 * @property {() => void} renew have the scene made for that place
 * @property {() => boolean} busy whether an event is still unanswered
 * @property {(presenting: boolean) => void} stage
 */

export {};

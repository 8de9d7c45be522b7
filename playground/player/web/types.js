// The shapes of scene.py, as they are once decoded. A live value is a function of the frame.

/** @typedef {string | ((frame: number) => string)} Words */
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
 */

/**
 * @typedef {object} PanelSpec
 * @property {string} key
 * @property {Words} title
 * @property {Figure[]} figures
 * @property {Words[][]} table
 * @property {Words[]} lines
 * @property {string} code
 * @property {boolean} folded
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

/** @typedef {{title: string, prose: string, question: string, answer: string, parts: string[]}} LessonSpec */

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {Timeline} timeline
 * @property {PanelSpec[]} panels
 * @property {Words[]} headline
 * @property {PanelSpec[]} details
 * @property {{text: string, tone: string, remedy: {label: string, event: {kind: string}} | null} | null} notice
 * @property {LessonSpec | null} lesson
 * @property {Record<string, number>} presets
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
 * @property {Place} place
 * @property {string} [undo] what Undo would take back
 * @property {{source: string, features: string[], classes: string[]}} [picture] what gestures must name
 */

/**
 * Whoever can make new scenes.
 * @typedef {object} Host
 * @property {Send} send an event of events.py
 * @property {(place: Place) => void} note where the player now is
 */

export {};

//! One description of a game, from which each of its worlds is built.

use std::sync::Arc;

use bevy::{app::Plugins, prelude::*};

use crate::{
    controls::{Catalog, MatchPlan},
    game::{MatchClearing, PresentationApp, RuleSet, Rules},
    plugin::PongPlugin,
    props::StagesPlugin,
    replay::{RecordedBy, Recorder, ReplayPlugin},
    short_name::ShortName,
    state::{SaveApp, Snapshot, run_startup},
    text::capitalised,
    twists::TwistsPlugin,
};

type AddPlugins = Arc<dyn Fn(&mut App) + Send + Sync>;

/// Pong and your own plugins, under a name. [`run`](Self::run) is then the whole program.
///
/// A program has several worlds: the window's, one that looks ahead in an online match, one for each
/// thread of `simulate`. Each gets every [`simulation`](Self::simulation) plugin. As a plugin, a `Game`
/// makes one more such world, for a test.
///
/// ```no_run
/// use bevy::prelude::*;
/// use pong::prelude::*;
///
/// fn main() -> impl std::process::Termination {
///     Game::new("heavy-pong").simulation(heavy).run()
/// }
///
/// fn heavy(app: &mut App) {
///     app.insert_resource(Gravity(vec2(0.0, -200.0)));
/// }
/// ```
#[derive(Resource, Reflect, Clone)]
#[reflect(opaque, Resource)]
pub struct Game {
    pub(crate) name: &'static str,
    pub(crate) version: &'static str,
    /// The address to host at, for a player who has set none. It may be empty.
    #[cfg(feature = "online")]
    pub(crate) relay: &'static str,
    simulation: Vec<AddPlugins>,
    presentation: Vec<AddPlugins>,
}

impl Game {
    /// The stock game under a name, which is its command's, its window's and its folders'.
    ///
    /// A name has up to 24 of `a-z`, `0-9`, `-` and `_`, and begins with a letter.
    #[track_caller]
    pub fn new(name: &'static str) -> Self {
        ShortName::new(name);
        let version = env!("CARGO_PKG_VERSION");
        Self {
            name,
            version,
            #[cfg(feature = "online")]
            relay: "",
            simulation: Vec::new(),
            presentation: Vec::new(),
        }
    }

    /// Sets what `--version` prints. Two copies play online only if it is the same, so raise it with any
    /// change to how a match comes out.
    #[track_caller]
    pub fn version(self, version: &'static str) -> Self {
        let is_a_word = (1..=32).contains(&version.len()) && !version.contains(char::is_whitespace);
        assert!(is_a_word, "a version has 1 to 32 characters, and no spaces");
        Self { version, ..self }
    }

    /// Adds plugins that decide what happens in a match. They have to work with no window. `Rules` that
    /// they insert take the place of the rule set `modern`.
    pub fn simulation<M>(
        mut self,
        plugins: impl Plugins<M> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.simulation.push(Arc::new(move |app| _ = app.add_plugins(plugins.clone())));
        self
    }

    /// Adds plugins that only draw or play sound. Only a window or a page gets them.
    pub fn presentation<M>(
        mut self,
        plugins: impl Plugins<M> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.presentation.push(Arc::new(move |app| _ = app.add_presentation(plugins.clone())));
        self
    }

    /// Its name as a heading, such as "Portal Pong".
    pub fn title(&self) -> String {
        self.name.split(['-', '_']).map(capitalised).collect::<Vec<_>>().join(" ")
    }

    /// A new app with no window, which has not been started.
    pub fn app(&self) -> App {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, self.clone()));
        app
    }

    /// Its twists, opponents and props.
    pub fn catalog(&self) -> Catalog {
        Catalog::of(self.app().world())
    }

    /// An app for matches of one plan, which are recorded or not.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub(crate) fn app_for(&self, plan: &MatchPlan, records: bool) -> App {
        if records || !self.simulation.is_empty() {
            let mut app = self.app();
            if records {
                app.init_resource::<Recorder>();
            }
            return app;
        }
        // A system with nothing to do still takes a few per cent of a tick, and the stock game is known
        // to need only these.
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, PongPlugin));
        if !plan.stage.is_plain() {
            app.add_plugins((TwistsPlugin, StagesPlugin));
        } else if !plan.twists.is_empty() {
            app.add_plugins(TwistsPlugin);
        }
        app
    }

    /// Starts a match as it would start in a program that has just been launched, whatever earlier
    /// matches have done to saved resources and to the entities that outlast a match.
    pub fn start_afresh(&self, plan: MatchPlan, world: &mut World) {
        let launched = Snapshot::take(run_startup(&mut self.app()));
        world.trigger(MatchClearing);
        world.flush();
        launched.restore(world).expect("the world is this game's");
        plan.start(world);
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new("pong")
    }
}

impl Plugin for Game {
    fn build(&self, app: &mut App) {
        app.add_plugins((PongPlugin, TwistsPlugin, StagesPlugin, ReplayPlugin))
            .insert_resource(RecordedBy(self.name))
            .insert_resource(self.clone())
            .leave_unsaved::<Self>();
        self.simulation.iter().chain(&self.presentation).for_each(|add| add(app));
        let own = OwnRules(app.world().resource::<Rules>().clone());
        app.insert_resource(own).leave_unsaved::<OwnRules>();
    }
}

/// The `Rules` that a game's plugins have inserted. They stand in for the default rule set.
#[derive(Resource, Clone, Default)]
pub(crate) struct OwnRules(Rules);

impl OwnRules {
    pub fn of_set(&self, set: RuleSet) -> Rules {
        if set == RuleSet::default() { self.0.clone() } else { set.into() }
    }

    /// The set that some rules are, whatever their points, paddles and handicaps.
    #[cfg(feature = "desktop")]
    pub fn set_of(&self, rules: &Rules) -> Option<RuleSet> {
        let Rules { points, handicaps, ref paddles, .. } = *rules;
        let all = <RuleSet as crate::text::Named>::ALL.iter().copied();
        all.into_iter().find(|&set| {
            Rules { points, handicaps, paddles: paddles.clone(), ..self.of_set(set) } == *rules
        })
    }
}

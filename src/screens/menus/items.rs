//! The rows that menus are made of: what each says and what it does.

use bevy::prelude::*;

use super::choices::Choice;
use crate::{
    controls::{Level, OpponentList},
    desktop::{IN_A_BROWSER, devices::KeyNames},
    game::TwistList,
    net::Venue,
    screens::{
        FileRequest, flow,
        lineup::Stages,
        online::{self, Room},
        replays::{self, Clip, Listing},
        states::{Menu, Rebinding, Screen},
    },
    storage::disk,
    storage::{Binding, Settings, Whole},
    text::Named,
};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Players(i32),
    Online,
    /// Goes to the options of a match to host, to the box for a link, or to that for a relay.
    ToHosting,
    ToJoin,
    ToRelay,
    Host,
    LinkBox,
    Join,
    RelayBox,
    SetRelay,
    Paste,
    CopyLink,
    Ready,
    Leave,
    Stages,
    /// By its place in the ladder.
    Stage(usize),
    Locked(usize),
    Survival,
    Records,
    Replays,
    /// By its place in the listing.
    Replay(usize),
    /// The pages that have these places on them.
    Newer(usize),
    Older(usize),
    OpenFile,
    Watch(Clip),
    Lab,
    Settings,
    Keys,
    Play,
    Resume,
    Restart,
    Rematch,
    NextStage(usize),
    NextLevel(Level),
    ChangeOptions,
    Back,
    Title,
    Quit,
    Bind(Binding),
    DefaultKeys,
    Choice(Choice),
}

pub(super) const TITLE: [Item; 10] = {
    use Item::*;
    [Players(1), Players(2), Online, Stages, Survival, Records, Replays, Lab, Settings, Quit]
};

/// The row of the title screen that was chosen last, to come back to.
#[derive(Resource)]
pub(super) struct TitleRow(pub usize);

impl Item {
    /// A page cannot quit, and a program has no file picker.
    pub fn is_offered(self) -> bool {
        self != if IN_A_BROWSER { Self::Quit } else { Self::OpenFile }
    }

    pub fn label(self, stages: &Stages) -> String {
        String::from(match self {
            Self::Players(1) => "One player",
            Self::Players(_) => "Two players",
            Self::Online => "Play online",
            Self::ToHosting => "Host a match",
            Self::ToJoin => "Join a match",
            Self::ToRelay => "Relay",
            Self::Host => "Host",
            Self::LinkBox => "Link",
            Self::Join => "Join",
            Self::RelayBox => "Address",
            Self::SetRelay => "Save",
            Self::Paste => "Paste",
            Self::CopyLink => "Copy the link",
            Self::Ready => "Ready",
            Self::Leave => "Leave",
            Self::Stages => "Stages",
            Self::Stage(place) | Self::Locked(place) => &stages.ladder[place].stage.title,
            Self::Survival => "Survival",
            Self::Records => "Records",
            Self::Replays => "Replays",
            Self::Replay(place) => return format!("Replay {}", place + 1),
            Self::OpenFile => "Open a file",
            Self::Newer(_) => "Newer",
            Self::Older(_) => "Older",
            Self::Watch(Clip::BestRally) => "Watch the best rally",
            Self::Watch(Clip::WholeMatch) => "Watch the whole match",
            Self::Lab => "Collision lab",
            Self::Settings => "Settings",
            Self::Keys => "Keys",
            Self::Play => "Play",
            Self::Resume => "Resume",
            Self::Restart => "Restart",
            Self::Rematch => "Rematch",
            Self::NextStage(_) => "Next stage",
            Self::NextLevel(_) => "Next level",
            Self::ChangeOptions => "Change options",
            Self::Back => "Back",
            Self::Title => "Title screen",
            Self::Quit => "Quit",
            Self::Bind(binding) => binding.label(),
            Self::DefaultKeys => "Restore the usual keys",
            Self::Choice(choice) => return choice.label(),
        })
    }

    pub fn value(self, settings: &Settings, names: &KeyNames) -> Option<String> {
        match self {
            Self::Bind(binding) => Some(names.of(settings.key(binding))),
            Self::Choice(choice) => Some(choice.value(settings)),
            _ => None,
        }
    }

    /// A line about the row, shown while it has the focus.
    pub fn hint(
        self,
        settings: &Settings,
        stages: &Stages,
        listing: &Listing,
        (twists, opponents): (&TwistList, &OpponentList),
    ) -> String {
        let stage = |place: usize| &stages.ladder[place].stage;
        String::from(match self {
            Self::Players(1) => "Steer with keys, mouse or gamepad",
            Self::Players(_) => "Share the keyboard, or pick up gamepads",
            Self::Online => "Play a friend on another machine",
            Self::ToHosting | Self::Host => match settings.venue() {
                Venue::Relay(site) => return format!("You get a link at {site}"),
                _ => "You get a link for a friend on your network. For one elsewhere, set a relay",
            },
            Self::ToJoin => "With the link that a friend has sent you",
            Self::ToRelay => "A server to meet at, for two homes behind routers",
            Self::LinkBox | Self::RelayBox => "Ctrl+V pastes  ·  Enter goes on",
            Self::Ready => "The match starts when you both are",
            Self::Stages => {
                "Twelve matches, each with a trick of its own. Win one to open the next"
            }
            Self::Stage(place) => &stage(place).description,
            Self::Locked(place) => return format!("Win {} to open this", stage(place - 1).title),
            Self::NextStage(place) => &stage(place).title,
            Self::NextLevel(level) => return format!("{}: {}", level.label(), level.about()),
            Self::Survival => &stages.survival.stage.description,
            Self::Records => "Your wins, your marks and your longest rallies",
            Self::Replays => {
                "Watch a match again, or take it over. A replay dropped on the window opens too"
            }
            Self::Replay(place) => {
                let [.., more] = listing.all.get(place).map(replays::describe).unwrap_or_default();
                return more;
            }
            Self::Lab => "Mass, momentum and bounce, to watch and to change",
            Self::Bind(_) => "Choose it, then press the new key",
            Self::Choice(choice) => choice.hint(settings, twists, opponents),
            _ => "Enter chooses  ·  Esc goes back",
        })
    }

    pub fn activate(self, world: &mut World) {
        let is_on_the_title = *world.resource::<State<Menu>>() == Menu::Title;
        if let Some(row) = TITLE.iter().position(|&item| item == self).filter(|_| is_on_the_title) {
            world.insert_resource(TitleRow(row));
        }
        match self {
            Self::Players(count) => {
                world.resource_mut::<Settings>().players = Whole::new(count);
                flow::open(world, Menu::Options);
            }
            Self::Online => flow::open(world, Menu::Online),
            Self::ToHosting => flow::open(world, Menu::Hosting),
            Self::ToJoin => flow::open(world, Menu::Join),
            Self::ToRelay => flow::open(world, Menu::Relay),
            Self::Host => online::host(world),
            Self::LinkBox | Self::Join => online::join(world),
            Self::RelayBox | Self::SetRelay => online::set_relay(world),
            Self::Paste => online::paste_link(world),
            Self::CopyLink => online::copy_link(world),
            Self::Ready => {
                if let Some(mut room) = world.get_resource_mut::<Room>() {
                    room.session.be_ready();
                }
            }
            Self::Leave => flow::go_to(world, Screen::Title, Menu::Online),
            Self::Stages => flow::open(world, Menu::Stages),
            Self::Stage(place) | Self::NextStage(place) => {
                let stage = world.resource::<Stages>().ladder[place].clone();
                flow::brief(world, stage);
            }
            Self::Locked(_) => {}
            Self::Survival => {
                let stage = world.resource::<Stages>().survival.clone();
                flow::brief(world, stage);
            }
            Self::Records => flow::open(world, Menu::Records),
            Self::Replays => flow::open(world, Menu::Replays),
            Self::Replay(place) => {
                let listing = world.resource_mut::<Listing>().into_inner();
                let path = listing.all[place].0.path.clone();
                listing.place = place;
                replays::open_replay(world, path.clone(), disk::open(&path));
            }
            Self::Newer(place) | Self::Older(place) => {
                world.resource_mut::<Listing>().place = place;
                flow::open(world, Menu::Replays);
            }
            Self::OpenFile => world.trigger(FileRequest::Open),
            Self::Watch(clip) => replays::watch_again(world, clip),
            Self::Lab => flow::go_to(world, Screen::Lab, Menu::None),
            Self::Settings => flow::open(world, Menu::Settings),
            Self::Keys => flow::open(world, Menu::Keys),
            Self::Play => flow::play(world),
            Self::Restart => flow::restart(world),
            Self::Rematch => flow::rematch(world),
            Self::NextLevel(level) => flow::rematch_against(world, level),
            Self::ChangeOptions => flow::change_options(world),
            Self::Resume | Self::Back => flow::back(world),
            Self::Title => flow::go_to_title(world),
            Self::Quit => {
                world.write_message(AppExit::Success);
            }
            Self::Bind(binding) => world.insert_resource(Rebinding::of(binding)),
            Self::DefaultKeys => {
                for binding in Binding::ALL {
                    world
                        .resource_mut::<Settings>()
                        .bind(binding, Settings::default().key(binding));
                }
            }
            Self::Choice(choice) => world.resource_scope(|world, mut settings| {
                choice.change(&mut settings, world.resource(), 1)
            }),
        }
    }
}

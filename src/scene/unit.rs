//! Labelling a scene's numbers. A unit changes none of them.

/// The unit of length, from which the others follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// Numbers have no label.
    #[default]
    Any,
    /// Metres, kilograms and joules.
    Metre,
}

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Ratio,
    Time,
    Length,
    Mass,
    Speed,
    #[cfg(feature = "desktop")]
    Acceleration,
    Momentum,
    Energy,
}

impl Unit {
    fn symbol(self, quantity: Quantity) -> Option<&'static str> {
        let symbol = match quantity {
            Quantity::Ratio => return None,
            Quantity::Time => "s",
            Quantity::Length => "m",
            Quantity::Mass => "kg",
            Quantity::Speed => "m/s",
            #[cfg(feature = "desktop")]
            Quantity::Acceleration => "m/s²",
            Quantity::Momentum => "kg m/s",
            Quantity::Energy => "J",
        };
        (self == Self::Metre).then_some(symbol)
    }

    /// Such as "mass (kg)".
    pub(crate) fn heading(self, name: &str, quantity: Quantity) -> String {
        self.symbol(quantity).map_or(name.into(), |symbol| format!("{name} ({symbol})"))
    }

    /// Such as "2 kg".
    pub(crate) fn after(self, number: String, quantity: Quantity) -> String {
        match self.symbol(quantity) {
            Some(symbol) => format!("{number} {symbol}"),
            None => number,
        }
    }
}
